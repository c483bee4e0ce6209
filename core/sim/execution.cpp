#include "core/expr/evaluate.hpp"
#include "core/sim/interpreter.hpp"

#include <algorithm>
#include <cmath>

namespace tickfsm::sim {
namespace {

double secondsOf(Duration duration) {
    return static_cast<double>(duration.count()) / 1e6;
}

} // namespace

Value Interpreter::evaluate(const expr::Code& code, expr::ExprId id) {
    const auto readNode = [this](const expr::Node& node) {
        if (chooser_ != nullptr) {
            return readChosen(node);
        }
        return node.op == expr::Op::Variable ? now_.values[node.first] : read(node);
    };
    return expr::evaluate(code, id, readNode);
}

void Interpreter::runAll(compiler::Actions actions) {
    using Kind = compiler::Action::Kind;
    for (std::uint32_t next = actions.begin; next < actions.end;) {
        const compiler::Action& action = program_->actions[next++];
        switch (action.kind) {
        case Kind::Assign: now_.values[action.subject] = evaluate(action.value); break;
        case Kind::Call: call(action.subject); break;
        case Kind::Send: send(program_->sends[action.subject]); break;
        case Kind::Cancel:
            if (const auto id = static_cast<expr::StringId>(evaluate(action.value)); id != 0) {
                now_.delayed.cancel(id);
            }
            break;
        case Kind::Skip:
            next = action.value != none && expr::isTrue(evaluate(action.value)) ? next : action.subject;
            break;
        }
    }
}

/// Arguments are worked out even if nobody observes, since they may draw random numbers.
void Interpreter::call(CallId id) {
    if (record_ != nullptr) {
        record_->calls.push_back({id, nextId(record_->arguments)});
    }
    for (const expr::ExprId argument : program_->calls[id].arguments) {
        const Value value = evaluate(argument);
        if (record_ != nullptr) {
            record_->arguments.push_back(value);
        }
    }
    countCallback();
}

void Interpreter::meddle(std::uint32_t callbacks) {
    for (; !meddlings_.empty() && meddlings_.front().after <= callbacks; meddlings_ = meddlings_.subspan(1)) {
        if (const auto& [after, isSend, subject, values] = meddlings_.front(); isSend) {
            enqueue(selfSent_, {{}, 0, subject != none ? program_->stringOfEvent[subject] : 0, values});
        } else {
            now_.values[subject] = values.front();
        }
    }
}

void Interpreter::send(const compiler::Send& send) {
    const auto name = static_cast<expr::StringId>(evaluate(send.name));
    Duration delay = send.delay;
    if (send.delayValue != none) {
        const bool isString = program_->code[send.delayValue].type == expr::Type::String;
        delay = isString ? program_->delayOfString[static_cast<expr::StringId>(evaluate(send.delayValue))]
                         : millisecondsOf(send.delayValue);
    }
    std::ranges::fill(fields_, 0);
    for (const auto [field, value] : send.fields) {
        fields_[field] = evaluate(value);
    }
    if (delay > Duration{}) {
        enqueue(now_.delayed, {now_.now + delay, send.id, name, fields_});
    } else {
        enqueue(send.isInternal ? internal_ : selfSent_, {{}, 0, name, fields_});
    }
}

void Interpreter::enqueue(EventQueue& queue, const EventQueue::Event& event) {
    if (queue.size() < program_->queueCapacity) {
        queue.push(event);
    } else {
        fault_ = Fault::QueueFull;
    }
}

Duration Interpreter::millisecondsOf(expr::ExprId id) {
    const double microseconds = evaluate(id) * 1000;
    return Duration(microseconds > 0 ? std::llround(std::min(microseconds, static_cast<double>(endOfTime.count())))
                                     : 0);
}

Value Interpreter::read(const expr::Node& node) {
    switch (node.op) {
    case expr::Op::Field: return now_.eventFields[node.first];
    case expr::Op::EventName: return now_.eventName;
    case expr::Op::In: return active_[node.first];
    case expr::Op::Dt: return static_cast<float>(secondsOf(dt_));
    case expr::Op::Random: return now_.random.next();
    default: break;
    }
    const StateId holder = node.first == expr::Node::oldState ? oldState_ : node.first;
    return secondsOf(now_.now - (holder != none ? now_.enteredAt[holder] : Duration{}));
}

Value Interpreter::readChosen(const expr::Node& node) {
    if (node.op == expr::Op::Variable || node.op == expr::Op::Field) {
        return chooser_->read(node, (node.op == expr::Op::Field ? now_.eventFields : now_.values)[node.first]);
    }
    const std::optional<Value> chosen = node.op == expr::Op::Random ? chooser_->random(node) : std::nullopt;
    return chosen ? *chosen : read(node);
}

} // namespace tickfsm::sim
