#include "app/document/property.hpp"

#include "core/base/text.hpp"
#include "core/model/invariants.hpp"
#include "core/model/label_edits.hpp"
#include "core/model/nesting.hpp"
#include "core/model/renaming.hpp"

#include <QObject>

namespace tickfsm::app {

using model::Chart;
using model::NameKind;
using model::Structure;

Result<model::Declared> withText(const Structure& structure, const Property& property, const std::string& text) {
    try {
        return property.write(structure, text).map([&](const Chart& chart) {
            const bool hasExpressions = property.text == Property::Text::Label ||
                                        property.text == Property::Text::Actions ||
                                        property.text == Property::Text::Expression;
            return hasExpressions ? model::declareNewNames(structure.chart(), chart) : model::Declared{chart};
        });
    } catch (const xml::NotEditable& refusal) {
        return failure(refusal.what());
    }
}

namespace property {
namespace {

using Text = Property::Text;
using Element = const xml::Element&;

/// `read` and `write` are given the element, which an undo may take away at any time.
Property of(Key key, const QString& name, Text text, const auto& read, const auto& write) {
    return {name, text, key,
            [=](const Structure& now) {
                const xml::Element* element = now.find(key);
                return element != nullptr ? std::string(read(now, *element)) : std::string();
            },
            [=](const Structure& now, const std::string& typed) -> Result<Chart> {
                const xml::Element* element = now.find(key);
                return element != nullptr ? Result<Chart>(write(now, *element, typed))
                                          : failure("it is no longer in the chart");
            }};
}

} // namespace

Property mainText(const Structure& structure, Key element) {
    if (structure.noteOf(element) != none) {
        return attribute(QObject::tr("note"), Text::Prose, element, {"text"});
    }
    if (structure.stateOf(element) == none) {
        return of(
            element, QObject::tr("label"), Text::Label,
            [](const Structure& now, Element transition) { return model::labelText(now.chart(), transition); },
            [](const Structure& now, Element transition, const std::string& text) {
                return model::setLabelText(now.chart(), transition, text);
            });
    }
    return of(
        element, QObject::tr("name"), Text::Prose,
        [](const Structure& now, Element state) { return now.nameOf(now.stateOf(state.key)); },
        [](const Structure& now, Element state, const std::string& text) {
            const StateId id = now.stateOf(state.key);
            return model::stateNameFrom(text, now, id).map([&](const std::string& name) {
                return model::renameState(now, id, name);
            });
        });
}

Property attribute(const QString& name, Text text, Key element, const xml::NameView& attribute) {
    return of(
        element, name, text, [attribute](const Structure&, Element owner) { return owner.value(attribute); },
        [attribute](const Structure& now, Element owner, const std::string& typed) {
            return model::setAttribute(now.chart(), owner.key, attribute, trimmed(typed));
        });
}

Property blockActions(Key state, model::Tag block) {
    return of(
        state, QObject::tr("actions"), Text::Actions,
        [block](const Structure& now, Element owner) { return model::actionsText(now.chart(), owner, block); },
        [block](const Structure& now, Element owner, const std::string& text) {
            return model::setActionsText(now.chart(), owner, block, text);
        });
}

Property initials(Key parent) {
    return of(
        parent, QObject::tr("initial state"), Text::States,
        [](const Structure& now, Element owner) { return model::initialsText(now, now.stateOf(owner.key)); },
        [](const Structure& now, Element owner, const std::string& text) {
            return model::setInitialsText(now, now.stateOf(owner.key), replaceAll(text, ",", " "));
        });
}

Property initialActions(Key parent) {
    return of(
        parent, QObject::tr("actions"), Text::Actions,
        [](const Structure& now, Element owner) {
            const xml::Element* transition = now.defaultTransition(now.stateOf(owner.key));
            return transition != nullptr ? model::actionsText(now.chart(), *transition) : "";
        },
        [](const Structure& now, Element owner, const std::string& text) {
            const auto [chart, transition] = model::withInitialTransition(now, now.stateOf(owner.key));
            return model::setActionsText(chart, *chart.find(transition), text);
        });
}

Property labelPart(Key transition, LabelPart part) {
    using expr::Label;
    const auto index = static_cast<std::size_t>(part);
    const auto member = std::array{&Label::events, &Label::after, &Label::condition, &Label::actions}.at(index);
    return of(
        transition, QObject::tr("label"),
        std::array{Text::Events, Text::Expression, Text::Expression, Text::Actions}.at(index),
        [member](const Structure& now, Element element) { return model::labelOf(now.chart(), element).*member; },
        [member](const Structure& now, Element element, const std::string& text) {
            Label label = model::labelOf(now.chart(), element);
            label.*member = trimmed(text);
            if (!label.after.empty() && isLetter(label.after.front())) {
                label.after = '(' + label.after + ')'; // Or it would be read as another event.
            }
            return model::setLabelText(now.chart(), element, expr::print(label));
        });
}

Property source(Key transition) {
    return of(
        transition, QObject::tr("source"), Text::States,
        [](const Structure& now, Element element) {
            const StateId state = now.parentOf(element.key);
            return state != none ? now.nameOf(state) : "";
        },
        [](const Structure& now, Element element, const std::string& text) -> Result<Chart> {
            const StateId state = now.stateNamed(text);
            if (state == none && !trimmed(text).empty()) {
                return failure(now.noSuchState(trimmed(text)));
            }
            return model::setSource(now, now.transitionOf(element.key), state);
        });
}

Property targets(Key transition) {
    return of(
        transition, QObject::tr("target"), Text::States,
        [](const Structure&, Element element) { return element.value({"target"}); },
        [](const Structure& now, Element element, const std::string& text) {
            return model::setTargets(now, now.transitionOf(element.key), text);
        });
}

Property ruleActions(Key rule) {
    return of(
        rule, QObject::tr("actions"), Text::Actions,
        [](const Structure& now, Element element) { return model::actionsText(now.chart(), element); },
        [](const Structure& now, Element element, const std::string& text) {
            return model::setActionsText(now.chart(), element, text);
        });
}

Property invariants() {
    return {
        .name = QObject::tr("invariants"),
        .text = Text::Expression,
        .read = [](const Structure& now) { return model::invariantsText(now.chart()); },
        .write = [](const Structure& now,
                    const std::string& text) { return Result<Chart>(model::setInvariantsText(now.chart(), text)); }};
}

Property declaredName(const model::Declaration& declaration) {
    const std::string name(declaration.name);
    return {.name = QObject::tr("name"),
            .text = Text::Value,
            .read = [name](const Structure&) { return std::string(name); },
            .write =
                [name, kind = declaration.kind](const Structure& now, const std::string& text) {
                    return model::rename(now.chart(), kind, name, trimmed(text));
                }};
}

Property declaredType(const model::Declaration& declaration) {
    if (declaration.kind == NameKind::Call) {
        return {};
    }
    const Key key = declaration.element != nullptr ? declaration.element->key : Key::None;
    if (declaration.kind != NameKind::Event) {
        return attribute(QObject::tr("type"), Text::Types, key,
                         declaration.kind == NameKind::Query ? xml::NameView{"type"} : model::fsmName("type"));
    }
    return {.name = QObject::tr("fields"),
            .text = Text::Types,
            .read =
                [key](const Structure& now) {
                    return model::fieldsText(now.chart(), key != Key::None ? now.find(key) : nullptr);
                },
            .write =
                [name = std::string(declaration.name)](const Structure& now, const std::string& text) {
                    return Result<Chart>(model::setFieldsText(now.chart(), name, text));
                }};
}

Property declaredValue(const model::Declaration& declaration) {
    if (declaration.kind > NameKind::Query) {
        return {};
    }
    return attribute(QObject::tr("value"), Text::Value, declaration.element->key,
                     {declaration.kind == NameKind::Query ? "default" : "expr"});
}

} // namespace property
} // namespace tickfsm::app
