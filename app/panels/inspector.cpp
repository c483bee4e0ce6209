#include "app/panels/inspector.hpp"

#include "app/document/faulty_fields.hpp"
#include "app/document/qt_text.hpp"
#include "app/panels/form.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/menus.hpp"

#include <QHBoxLayout>
#include <QMenu>

namespace tickfsm::app {
namespace {

using model::fsmName;
using model::Structure;
using model::Tag;
using Text = Property::Text;

QString tr(const char* text) {
    return Inspector::tr(text);
}

/// The one thing that is selected, or else the root.
Key inspected(const Document& document) {
    return document.selectedKey() != Key::None ? document.selectedKey() : document.chart().root().key;
}

void addAttribute(Form& form, const Document& document, const QString& label, const QString& example, Text text,
                  const xml::NameView& attribute) {
    form.addField(label, example, [=, &document] {
        return property::attribute(label.toLower(), text, inspected(document), attribute);
    });
}

void addMainText(Form& form, const Document& document, const QString& label) {
    form.addField(label, {}, [&document] { return property::mainText(document.structure(), inspected(document)); });
}

void addInitials(Form& form, const Document& document) {
    form.addField(tr("Initial"), tr("the first state"),
                  [&document] { return property::initials(inspected(document)); });
}

void addPriority(Form& form, Document& document) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    QLabel* place = plainLabel({});
    layout->addWidget(place, 1);
    for (const auto& [sign, name, step] : {std::tuple{"↑", tr("Earlier"), -1}, {"↓", tr("Later"), 1}}) {
        layout->addWidget(signButton(sign, name, [&document, step = step] {
            document.edit(tr("Change priority"),
                          [&](const Structure& now) { return model::shift(now, inspected(document), step); });
        }));
    }
    const auto siblings = [&document] {
        return document.structure().transitionsFrom(document.structure().parentOf(inspected(document)));
    };
    form.addRow(tr("Priority"), row, [&document, place, siblings] {
        const std::vector<TransitionId> all = siblings();
        place->setText(tr("%1 of %2")
                           .arg(std::ranges::find(all, document.selectedTransition()) - all.begin() + 1)
                           .arg(all.size()));
    });
    form.showOnlyIf([siblings] { return siblings().size() > 1; });
}

Form* chartForm(Document& document) {
    auto* form = new Form(document);
    addAttribute(*form, document, tr("Chart"), tr("class name"), Text::Prose, {"name"});
    addInitials(*form, document);
    addAttribute(*form, document, tr("Period"), "100ms", Text::Value, fsmName("period"));
    addAttribute(*form, document, tr("Queue"), tr("as needed"), Text::Value, fsmName("queue"));
    form->addField(tr("Invariants"), tr("what always holds"), property::invariants);
    return form;
}

Form* stateForm(Document& document) {
    auto* form = new Form(document);
    const auto isNoHistory = [&document] { return !document.structure().isHistory(document.selectedState()); };
    const auto isCompound = [&document] {
        const model::State& state = document.structure().states()[document.selectedState()];
        return state.tag == Tag::State && !state.isLeaf();
    };
    addMainText(*form, document, tr("Name"));
    form->addChoice(
        tr("Kind"), [&document] { return describeKind(model::kindOf(document.structure(), document.selectedState())); },
        [&document](QMenu& menu) { addKindChoices(menu, document); });
    for (const auto& [block, label] :
         {std::pair{Tag::OnEntry, tr("On entry")}, {Tag::OnTick, tr("On tick")}, {Tag::OnExit, tr("On exit")}}) {
        form->addField(label, tr("no actions"),
                       [&document, block = block] { return property::blockActions(inspected(document), block); });
        form->showOnlyIf(isNoHistory);
    }
    addInitials(*form, document);
    form->showOnlyIf(isCompound);
    form->addField(tr("At first"), tr("no actions"),
                   [&document] { return property::initialActions(inspected(document)); });
    form->showOnlyIf(isCompound);
    addAttribute(*form, document, tr("Picture"), tr("a .png or .svg"), Text::Prose, fsmName("picture"));
    form->showOnlyIf(isNoHistory);
    return form;
}

Form* transitionForm(Document& document) {
    using enum property::LabelPart;
    auto* form = new Form(document);
    const auto selected = [&document] { return document.structure().transitions()[document.selectedTransition()]; };
    const auto isDraft = [selected] { return selected().element->find(model::draftText) != nullptr; };
    form->addField(tr("From"), tr("any state"), [&document] { return property::source(inspected(document)); });
    form->addField(tr("To"), tr("nowhere"), [&document] { return property::targets(inspected(document)); });
    addMainText(*form, document, tr("Label"));
    form->showOnlyIf(isDraft);
    for (const auto& [part, label, example] : {std::tuple{Events, tr("Event"), tr("always")},
                                               {Condition, tr("If"), tr("a condition")},
                                               {Actions, tr("Do"), tr("no actions")},
                                               {After, tr("After"), QString("2s")}}) {
        form->addField(label, example,
                       [&document, part = part] { return property::labelPart(inspected(document), part); });
        form->showOnlyIf([isDraft] { return !isDraft(); });
    }
    addPriority(*form, document);
    addAttribute(*form, document, tr("Weight"), tr("a number"), Text::Expression, fsmName("weight"));
    addAttribute(*form, document, tr("Cooldown"), "2s", Text::Value, fsmName("cooldown"));

    auto* internal = new Switch;
    internal->setAccessibleName(tr("Internal"));
    internal->setToolTip(tr("An internal transition does not leave its source on the way to a state inside it"));
    QObject::connect(internal, &QCheckBox::clicked, form, [&document, form](bool isOn) {
        document.edit(tr("Change type"), [&](const Structure& now) {
            return model::setAttribute(now.chart(), inspected(document), {"type"}, isOn ? "internal" : "external");
        });
        form->refresh(); // The switch goes back if that was refused.
    });
    form->addRow(tr("Internal"), internal,
                 [=] { internal->setChecked(trimmed(selected().element->value({"type"})) == "internal"); });
    form->showOnlyIf([&document, selected] {
        return selected().source != none && document.structure().isInside(selected().target, selected().source);
    });
    return form;
}

Form* noteForm(Document& document) {
    auto* form = new Form(document);
    addMainText(*form, document, tr("Note"));
    return form;
}

} // namespace

Inspector::Inspector(Session& session) {
    Document& document = session.document;
    const std::array forms{chartForm(document), stateForm(document), transitionForm(document), noteForm(document)};
    for (Form* form : forms) {
        addWidget(form);
    }
    const auto mark = [&document](const Form& form) {
        QStringList labels;
        for (const Diagnostic& problem : document.problems().listed()) {
            if (problem.element == inspected(document)) {
                labels += faultyField(document, problem);
            }
        }
        form.markFaulty(labels);
    };
    const auto follow = [this, &document, forms, mark] {
        Form* form = forms[0];
        form = document.selectedState() != none ? forms[1] : form;
        form = document.selectedTransition() != none ? forms[2] : form;
        form = document.structure().noteOf(inspected(document)) != none ? forms[3] : form;
        form->refresh();
        mark(*form);
        for (Form* each : forms) { // Only the one in view asks for room.
            each->setSizePolicy(QSizePolicy::Preferred, each == form ? QSizePolicy::Preferred : QSizePolicy::Ignored);
        }
        setCurrentWidget(form);
    };
    connect(&document, &Document::changed, this, follow);
    connect(&document, &Document::compiled, this, [this, mark] { mark(dynamic_cast<const Form&>(*currentWidget())); });
    connect(&document, &Document::selectionChanged, this, follow);
    follow();
}

} // namespace tickfsm::app
