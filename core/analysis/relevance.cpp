#include "core/analysis/relevance.hpp"

#include "core/expr/evaluate.hpp"

#include <algorithm>

namespace tickfsm::analysis {
namespace {

using compiler::Action;
using compiler::Program;
using expr::ExprId;
using expr::Op;

/// How many numbers it takes from the generator may depend on its values.
bool drawsSometimes(const Program& program, ExprId id) {
    bool draws = false;
    bool branches = false;
    expr::forEachNode(program.code, id, [&](const expr::Node& node) {
        draws = draws || node.op == Op::Random;
        branches = branches || (node.op >= Op::And && node.op <= Op::Choose);
    });
    return draws && branches;
}

} // namespace

std::vector<bool> assignedVariables(const Program& program) {
    std::vector<bool> isAssigned(program.symbols.variables.size());
    for (const Action& action : program.actions) {
        if (action.kind == Action::Kind::Assign) {
            isAssigned[action.subject] = true;
        }
    }
    return isAssigned;
}

bool readsEventLater(const Program& program) {
    const auto readsEvent = [](const expr::Node& node) { return node.op == Op::Field || node.op == Op::EventName; };
    std::ptrdiff_t later = std::ranges::count_if(program.code, readsEvent);
    const auto discount = [&](ExprId id) {
        expr::forEachNode(program.code, id, [&](const expr::Node& node) { later -= readsEvent(node) ? 1 : 0; });
    };
    for (const compiler::Transition& transition : program.transitions) {
        if (later > 0 && !transition.isEventless) {
            discount(transition.condition);
            discount(transition.weight);
            for (const Action& action : transition.actions.of(program.actions)) {
                program.forEachExpression(action, discount);
            }
        }
    }
    return later > 0 && (program.hasEventless || !program.invariants.empty());
}

Relevance::Relevance(const Program& program, bool hostWrites)
    : program_(&program), hostWrites_(hostWrites), keepsEvent_(readsEventLater(program)),
      isAssigned_(assignedVariables(program)), nodes_(program.code.size()), variables_(isAssigned_.size()),
      fields_(program.symbols.fields.size()), times_(program.states.size() + 2) {
    for (const compiler::Transition& transition : program.transitions) {
        pending_.insert(pending_.end(), {transition.condition, transition.weight});
    }
    std::ranges::transform(program.timers, std::back_inserter(pending_), &compiler::Timer::afterValue);
    std::ranges::transform(program.rules, std::back_inserter(pending_), &compiler::Rule::condition);
    std::ranges::transform(program.invariants, std::back_inserter(pending_), &compiler::Invariant::condition);
    for (const Action& action : program.actions) {
        if (action.kind == Action::Kind::Assign) {
            sources_.emplace(&variables_[action.subject], action.value);
        } else if (action.kind == Action::Kind::Send) {
            const compiler::Send& send = program.sends[action.subject];
            pending_.insert(pending_.end(), {send.name, send.delayValue});
            for (const auto [field, value] : send.fields) {
                sources_.emplace(&fields_[field], value);
            }
        } else {
            pending_.push_back(action.value);
        }
        program.forEachExpression(action,
                                  [&](ExprId id) { pending_.push_back(drawsSometimes(program, id) ? id : none); });
    }
    for (const compiler::Transition& transition : program.transitions) {
        markRivalries(transition.isEventless || keepsEvent_ ? none : transition.condition);
    }
    while (!pending_.empty()) {
        const ExprId id = pending_.back();
        pending_.pop_back();
        mark(id);
    }
}

/// Marks each field that is compared with an assigned variable, so that `mark` passes it by.
void Relevance::markRivalries(ExprId guard) {
    expr::forEachNode(program_->code, guard, [&](const expr::Node& node) {
        if (node.op < Op::Less || node.op > Op::NotEqual) {
            return;
        }
        const ExprId left = beforeWidening(program_->code, node.first);
        const ExprId right = beforeWidening(program_->code, node.second);
        for (const auto& [one, other] : {std::pair{left, right}, {right, left}}) {
            const expr::Node& field = program_->code[one];
            const expr::Node& variable = program_->code[other];
            if (field.op == Op::Field && variable.op == Op::Variable && isAssigned_[variable.first]) {
                nodes_[one] = true;
                noteMatters(fields_[field.first]);
                fields_[field.first].rivals.push_back(variable.first);
            }
        }
    });
}

void Relevance::noteMatters(Use& use) {
    use.matters = true;
    const auto [first, end] = sources_.equal_range(&use);
    std::transform(first, end, std::back_inserter(pending_), [](const auto& source) { return source.second; });
    sources_.erase(first, end);
}

void Relevance::mark(ExprId id, std::optional<expr::Value> comparedWith) {
    if (id == none || nodes_[id]) {
        return;
    }
    nodes_[id] = true;
    const expr::Node& node = program_->code[id];
    if (Use* use = useOf(node)) {
        noteMatters(*use);
        use->isOnlyCompared = use->isOnlyCompared && comparedWith;
        if (comparedWith) {
            use->bounds.push_back(*comparedWith);
        }
    } else if (node.op >= Op::Less && node.op <= Op::NotEqual) {
        const auto constant = [this](std::uint32_t variable) {
            return isAssigned_[variable] || isTheHosts(variable) ? std::nullopt
                                                                 : std::optional{program_->initialValues[variable]};
        };
        mark(node.first, expr::constantOf(program_->code, node.second, constant));
        mark(node.second, expr::constantOf(program_->code, node.first, constant));
    } else if (node.op > Op::Random) {
        mark(node.first, node.op == Op::Convert ? comparedWith : std::nullopt);
        mark(node.second);
        mark(node.third);
    }
}

Relevance::Use* Relevance::useOf(const expr::Node& node) {
    switch (node.op) {
    case Op::Variable: return &variables_[node.first];
    case Op::Field: return &fields_[node.first];
    case Op::Elapsed:
        return node.first == expr::Node::oldState ? &times_.back() : &times_[program_->slotOf(node.first)];
    default: return nullptr;
    }
}

std::vector<std::uint32_t> Relevance::constants() const {
    std::vector<std::uint32_t> found;
    for (std::uint32_t variable = 0; variable < variables_.size(); ++variable) {
        if (variables_[variable].matters && !isAssigned_[variable] && !isTheHosts(variable)) {
            found.push_back(variable);
        }
    }
    return found;
}

bool Relevance::usesTime() const {
    const auto isDelayed = [](const compiler::Send& send) {
        return send.delay > Duration{} || send.delayValue != none;
    };
    return !program_->timers.empty() || std::ranges::any_of(program_->sends, isDelayed) ||
           std::ranges::any_of(times_, &Use::matters) ||
           std::ranges::any_of(program_->code,
                               [this](const expr::Node& node) { return node.op == Op::Dt && matters(node); });
}

} // namespace tickfsm::analysis
