#include "app/document/faulty_fields.hpp"

#include "core/model/vocabulary.hpp"

#include <array>

namespace tickfsm::app {
namespace {

using model::fsmName;
using Field = std::pair<xml::NameView, const char*>;

constexpr std::array fields{Field{fsmName("period"), QT_TR_NOOP("Period")},
                            Field{fsmName("queue"), QT_TR_NOOP("Queue")},
                            Field{{"initial"}, QT_TR_NOOP("Initial")},
                            Field{{"id"}, QT_TR_NOOP("Name")},
                            Field{{"target"}, QT_TR_NOOP("To")},
                            Field{model::draftText, QT_TR_NOOP("Label")},
                            Field{{"event"}, QT_TR_NOOP("Event")},
                            Field{{"cond"}, QT_TR_NOOP("If")},
                            Field{fsmName("after"), QT_TR_NOOP("After")},
                            Field{fsmName("afterexpr"), QT_TR_NOOP("After")},
                            Field{fsmName("weight"), QT_TR_NOOP("Weight")},
                            Field{fsmName("cooldown"), QT_TR_NOOP("Cooldown")}};

} // namespace

QString faultyField(const Document& document, const Diagnostic& problem) {
    const xml::Element& root = document.chart().root();
    const xml::Element* element = problem.element == root.key ? &root : nullptr;
    element = document.structure().has(problem.element) ? document.structure().find(problem.element) : element;
    if (element == nullptr || problem.kind == Diagnostic::Kind::Warning) {
        return {};
    }
    for (const auto& [attribute, label] : fields) {
        if (const xml::Attribute* found = element->find(attribute);
            found != nullptr && found->name->written() == problem.attribute) {
            return QObject::tr(label);
        }
    }
    return {};
}

} // namespace tickfsm::app
