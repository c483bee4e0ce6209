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

bool isAfter(Position one, Position other) {
    return std::pair{one.line, one.column} > std::pair{other.line, other.column};
}

} // namespace

std::vector<FaultyField> faultyFields(const Document& document) {
    const std::vector<Diagnostic>& problems = document.problems().listed();
    std::vector<std::pair<std::size_t, FaultyField>> suspects;
    std::vector<xml::Place> ends; // Two for each suspect.
    const auto suspect = [&](std::size_t problem, const xml::Element& element) {
        for (const auto& [attribute, name] : fields) {
            if (const xml::Attribute* written = element.find(attribute)) {
                suspects.emplace_back(problem, FaultyField{element.key, QObject::tr(name)});
                ends.push_back({element.key, written->name->written(), 0});
                ends.push_back({element.key, written->name->written(), written->value.size()});
            }
        }
    };
    for (std::size_t problem = 0; problem < problems.size(); ++problem) {
        if (problems[problem].kind != Diagnostic::Kind::Warning) {
            suspect(problem, document.chart().root());
            if (document.structure().has(problems[problem].subject)) {
                suspect(problem, *document.structure().find(problems[problem].subject));
            }
        }
    }
    std::vector<FaultyField> found(problems.size());
    if (suspects.empty()) {
        return found;
    }
    const std::vector<Position> positions = xml::locate(document.chart().document(), ends);
    for (std::size_t index = 0; index < suspects.size(); ++index) {
        const auto& [problem, field] = suspects[index];
        const Position at = problems[problem].position;
        if (!isAfter(positions[2 * index], at) && !isAfter(at, positions[(2 * index) + 1])) {
            found[problem] = field;
        }
    }
    return found;
}

} // namespace tickfsm::app
