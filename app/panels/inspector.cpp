#include "app/panels/inspector.hpp"

#include "app/document/qt_text.hpp"
#include "app/document/typed_edits.hpp"
#include "app/panels/form.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/menus.hpp"
#include "core/model/call_edits.hpp"
#include "core/model/edits.hpp"

#include <QMenu>

namespace tickfsm::app {
namespace {

using model::Structure;
using model::Tag;
using ElementOf = std::function<const xml::Element&()>;

/// `check` says what is wrong with a value that is not empty.
void addAttribute(Form& form, const QString& label, const QString& example, const ElementOf& element,
                  const xml::NameView& attribute, const std::function<Result<void>(std::string_view)>& check = {}) {
    const auto parse = [=](const std::string& text) {
        const std::string value(trimmed(text));
        return (check && !value.empty() ? check(value) : Result<void>{}).map([&]() -> Document::Edit {
            return [=](const Structure& structure) {
                return model::setAttribute(structure.chart(), element().key, attribute, value);
            };
        });
    };
    form.addField(label, example, [=] { return std::string(element().value(attribute)); }, parse);
}

/// A button that names a state, with a menu of those that `offer` allows. That may allow `none` too.
void addStateChoice(Form& form, Document& document, const QString& label, const std::function<QString()>& read,
                    const std::function<model::Chart(const Structure&, StateId)>& write,
                    const std::function<bool(StateId)>& offer = {}) {
    const auto choose = [&document, label, write](StateId state) {
        document.edit(QObject::tr("Change %1").arg(label.toLower()),
                      [&](const Structure& now) { return write(now, state); });
    };
    QPushButton* button = menuButton(label, [&document, choose, offer](QMenu& menu) {
        if (offer && offer(none)) {
            menu.addAction(QObject::tr("Nowhere: only make its calls"), [choose] { choose(none); });
            menu.addSeparator();
        }
        addStateChoices(menu, document, choose, offer);
    });
    form.addRow(label, button, [button, read] {
        button->setText(buttonText(button->fontMetrics().elidedText(read(), Qt::ElideRight, 120)));
    });
}

Result<void> checkDuration(std::string_view text) {
    return parseDuration(text).map([](Duration) {});
}

QString nameOr(const Document& document, StateId state, const QString& otherwise) {
    return state != none ? oneLine(document.structure().nameOf(state)) : otherwise;
}

Form* chartForm(Document& document) {
    auto* form = new Form(document);
    const ElementOf root = [&document]() -> const xml::Element& { return document.chart().root(); };
    addAttribute(*form, QObject::tr("Chart"), QObject::tr("class name"), root, {"name"});
    addStateChoice(
        *form, document, QObject::tr("Initial"),
        [&document] { return nameOr(document, document.structure().initial(), "?"); }, model::setInitial,
        [&document](StateId state) { return state != none && document.structure().states()[state].parent == none; });
    addAttribute(*form, QObject::tr("Period"), "100ms", root, model::fsmName("period"), checkDuration);
    return form;
}

Form* stateForm(Document& document) {
    auto* form = new Form(document);
    const ElementOf state = [&document]() -> const xml::Element& {
        return *document.structure().states()[document.selectedState()].element;
    };
    form->addField(
        QObject::tr("Name"), {}, [&document, state] { return textOf(document.structure(), state().key); },
        [&document, state](const std::string& text) { return editForText(document.structure(), state().key, text); });
    for (const auto& [block, label] : {std::pair{Tag::OnEntry, QObject::tr("On entry")},
                                       {Tag::OnTick, QObject::tr("On tick")},
                                       {Tag::OnExit, QObject::tr("On exit")}}) {
        form->addCalls(
            label,
            [&document, state, block = block] { return model::readCalls(document.chart().callsIn(state(), block)); },
            [state, block = block](const Structure& structure, const expr::Calls& calls) {
                return model::setCalls(structure.chart(), state(), block, calls);
            });
    }
    addAttribute(*form, QObject::tr("Picture"), QObject::tr("a .png or .svg"), state, model::fsmName("picture"));
    return form;
}

Form* transitionForm(Document& document) {
    auto* form = new Form(document);
    const auto selected = [&document] { return document.structure().transitions()[document.selectedTransition()]; };
    const auto label = [&document] { return document.structure().labelOf(document.selectedTransition()); };
    const auto relabel = [&document](const Structure& structure, const expr::Label& changed) {
        return model::setLabel(structure, document.selectedTransition(), changed);
    };
    addStateChoice(
        *form, document, QObject::tr("From"),
        [=, &document] { return nameOr(document, selected().source, QObject::tr("Any state")); },
        [&document](const Structure& now, StateId state) {
            return model::setSource(now, document.selectedTransition(), state);
        },
        [&document](StateId state) { return state != none && document.structure().states()[state].tag != Tag::Final; });
    addStateChoice(
        *form, document, QObject::tr("To"),
        [=, &document] {
            const QString written = oneLine(selected().element->value({"target"}));
            return nameOr(document, selected().target, written.isEmpty() ? QObject::tr("Nowhere") : written + '?');
        },
        [&document](const Structure& now, StateId state) {
            return model::setTarget(now, document.selectedTransition(), state);
        },
        [](StateId) { return true; });
    form->addField(
        QObject::tr("Event"), QObject::tr("always"), [label] { return label().events; },
        [=](const std::string& text) {
            return expr::parseEvents(text).map([=](const std::string& events) -> Document::Edit {
                return [=](const Structure& structure) {
                    return relabel(structure, {events, label().calls, label().after, label().condition});
                };
            });
        });
    form->addCalls(
        QObject::tr("Calls"), [label] { return label().calls; },
        [=](const Structure& structure, const expr::Calls& calls) {
            return relabel(structure, {label().events, calls, label().after, label().condition});
        });
    const ElementOf element = [selected]() -> const xml::Element& { return *selected().element; };
    addAttribute(*form, QObject::tr("If"), QObject::tr("a condition"), element, {"cond"});
    addAttribute(*form, QObject::tr("After"), "2s", element, model::fsmName("after"), checkDuration);
    addAttribute(*form, QObject::tr("Weight"), QObject::tr("a number"), element, model::fsmName("weight"));
    return form;
}

} // namespace

Inspector::Inspector(Session& session) {
    Document& document = session.document;
    setContentsMargins(12, 2, 12, 10);
    const std::array forms{chartForm(document), stateForm(document), transitionForm(document)};
    for (Form* form : forms) {
        addWidget(form);
    }
    const auto follow = [this, &document, forms] {
        Form* form = forms[0];
        form = document.selectedState() != none ? forms[1] : form;
        form = document.selectedTransition() != none ? forms[2] : form;
        form->refresh();
        for (Form* each : forms) { // Only the one in view asks for room.
            each->setSizePolicy(QSizePolicy::Preferred, each == form ? QSizePolicy::Preferred : QSizePolicy::Ignored);
        }
        setCurrentWidget(form);
    };
    connect(&document, &Document::changed, this, follow);
    connect(&document, &Document::selectionChanged, this, follow);
    follow();
}

} // namespace tickfsm::app
