#include "core/codegen/statements.hpp"

#include "core/base/text.hpp"
#include "core/codegen/cpp_text.hpp"

#include <algorithm>

namespace tickfsm::codegen {
namespace {

using compiler::Action;
using expr::Type;

class StatementWriter {
public:
    StatementWriter(Blueprint& blueprint, std::string oldState)
        : blueprint_(&blueprint), program_(&blueprint.program),
          expressions_(blueprint, ExpressionWriter::Site::Action, std::move(oldState)) {}

    [[nodiscard]] const std::string& text() const { return out_.text(); }

    /// Stops early at the skip that ends a branch, and says where that goes on. Otherwise `none`.
    std::uint32_t writeUntil(std::uint32_t next, std::uint32_t end) {
        while (next < end) {
            const Action& action = program_->actions[next];
            if (action.kind == Action::Kind::Skip && action.value == none) {
                return action.subject;
            }
            next = action.kind == Action::Kind::Skip ? writeIf(next) : (writePlain(action), next + 1);
        }
        return none;
    }

private:
    /// Returns the action after it.
    std::uint32_t writeIf(std::uint32_t next) {
        const model::Chart& chart = program_->structure->chart();
        const auto isElseIf = [&](const Action& action) {
            return action.value != none && chart.tagOf(*action.element) == model::Tag::ElseIf;
        };
        std::uint32_t end = none;
        std::string_view opening = "if";
        do {
            const Action& test = program_->actions[next];
            out_.add("{} ({}) {{", std::exchange(opening, "} else if"), expressions_.condition(test.value));
            const std::uint32_t skipsTo = writeUntil(next + 1, test.subject);
            next = test.subject;
            end = skipsTo != none ? skipsTo : next;
        } while (next < end && isElseIf(program_->actions[next]));
        if (next < end) {
            out_.add("} else {");
            writeUntil(next, end);
        }
        out_.add("}");
        return end;
    }

    void writePlain(const Action& action) {
        switch (action.kind) {
        case Action::Kind::Assign:
            out_.add("vars.{} = {};", blueprint_->names.variables[action.subject], expressions_.value(action.value));
            break;
        case Action::Kind::Call: writeCall(program_->calls[action.subject]); break;
        case Action::Kind::Send: writeSend(program_->sends[action.subject]); break;
        default: writeCancel(action.value);
        }
    }

    void writeCancel(expr::ExprId id) {
        if (blueprint_->sheet.uses("cancels")) {
            out_.add("self.cancel({});", expressions_.value(id));
        } else if (expressions_.draws(id)) { // Nothing is ever delayed, but the generator moves on.
            out_.add("static_cast<void>({});", expressions_.value(id));
        }
    }

    std::string argument(const compiler::Call& call, std::size_t index) {
        const expr::ExprId id = call.arguments[index];
        const expr::Node& node = program_->code[id];
        if (node.type == Type::String) {
            return node.op == expr::Op::Constant
                       ? stringLiteral(program_->symbols.strings.names()[static_cast<expr::StringId>(node.constant)])
                       : fmt::format("name({})", expressions_.value(id));
        }
        return !call.isLog && call.literals[index] ? argumentText(*call.literals[index]) : expressions_.value(id);
    }

    void writeCall(const compiler::Call& call) {
        // C++ leaves the order of arguments open.
        const auto draws = [this](expr::ExprId id) { return expressions_.draws(id); };
        const bool isOrdered = std::ranges::count_if(call.arguments, draws) > 1;
        out_.addIf(isOrdered, "{");
        std::vector<std::string> arguments(call.isLog ? 1 : 0, stringLiteral(call.name));
        for (std::size_t index = 0; index < call.arguments.size(); ++index) {
            arguments.push_back(argument(call, index));
            if (isOrdered && draws(call.arguments[index])) {
                const std::string held = fmt::format("argument{}", index + 1);
                out_.add("const auto {} = {};", held, std::exchange(arguments.back(), held));
            }
        }
        if (call.isLog) {
            blueprint_->sheet.use("logs");
            out_.add("writeLog({});", join(arguments, ", "));
        } else {
            out_.add("{};", blueprint_->delegateCall(blueprint_->names.members.at(call.name), arguments));
        }
        out_.addIf(isOrdered, "}");
    }

    std::string eventOf(expr::ExprId name) {
        if (const expr::Node& node = program_->code[name]; node.op == expr::Op::Constant) {
            const auto string = static_cast<expr::StringId>(node.constant);
            if (const EventId event = program_->eventOfString[string];
                event != none && program_->stringOfEvent[event] == string) {
                return blueprint_->names.event(event);
            }
        }
        blueprint_->sheet.use("eventOf");
        return expressions_.value(name);
    }

    std::string delayOf(const compiler::Send& send) {
        if (send.delayValue == none) {
            return send.delay > Duration{} ? timeText(send.delay) : "";
        }
        if (program_->code[send.delayValue].type != Type::String) {
            return expressions_.milliseconds(send.delayValue);
        }
        blueprint_->sheet.use("delayOf");
        return fmt::format("delayOf({})", expressions_.value(send.delayValue));
    }

    void writeSend(const compiler::Send& send) {
        std::string message = eventOf(send.name);
        std::string delay = delayOf(send);
        const bool isBuilt = !send.fields.empty() || expressions_.draws(send.name);
        if (isBuilt) {
            out_.add("{{\nMessage message({});", std::exchange(message, "message"));
            if (send.delayValue != none) {
                out_.add("const Time delay = {};", std::exchange(delay, "delay"));
            }
        }
        for (const auto [field, value] : send.fields) {
            out_.add("message.fields.{} = {};", blueprint_->names.fields[field], expressions_.value(value));
        }
        if (delay.empty()) {
            blueprint_->sheet.use("raises", send.isInternal);
            out_.add("{}({});", send.isInternal ? "raiseEvent" : "post", message);
        } else {
            out_.add("postAfter({}, {}{});", delay, message,
                     blueprint_->sheet.uses("cancels") ? ", " + blueprint_->names.string(send.id) : "");
        }
        out_.addIf(isBuilt, "}");
    }

    Blueprint* blueprint_;
    const compiler::Program* program_;
    ExpressionWriter expressions_;
    Code out_;
};

} // namespace

std::string statementsFor(Blueprint& blueprint, compiler::Actions actions, std::string oldState) {
    StatementWriter writer(blueprint, std::move(oldState));
    writer.writeUntil(actions.begin, actions.end);
    return writer.text();
}

std::string raiseText(Blueprint& blueprint, expr::StringId name) {
    blueprint.sheet.use("raises");
    return fmt::format("raiseEvent({});", blueprint.names.event(blueprint.program.eventOfString[name]));
}

} // namespace tickfsm::codegen
