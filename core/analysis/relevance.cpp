#include "core/analysis/relevance.hpp"

#include "core/expr/evaluate.hpp"

#include <algorithm>

namespace tickfsm::analysis {
namespace {

using compiler::Action;
using compiler::Program;
using expr::ExprId;
using expr::Op;

/// Whether the expression has a node for which `holds`.
bool anyIn(const Program& program, ExprId id, const auto& holds) {
    if (id == none) {
        return false;
    }
    const expr::Node& node = program.code[id];
    return holds(node) ||
           (node.op > Op::Random && (anyIn(program, node.first, holds) || anyIn(program, node.second, holds) ||
                                     anyIn(program, node.third, holds)));
}

/// How many numbers it takes from the generator may depend on its values.
bool drawsSometimes(const Program& program, ExprId id) {
    return anyIn(program, id, [](const expr::Node& node) { return node.op == Op::Random; }) &&
           anyIn(program, id, [](const expr::Node& node) { return node.op >= Op::And && node.op <= Op::Choose; });
}

void forEachExpression(const Program& program, const Action& action, const auto& visit) {
    visit(action.value);
    if (action.kind == Action::Kind::Call) {
        std::ranges::for_each(program.calls[action.subject].arguments, visit);
    } else if (action.kind == Action::Kind::Send) {
        const compiler::Send& send = program.sends[action.subject];
        visit(send.name);
        visit(send.delayValue);
        std::ranges::for_each(send.fields, visit, &compiler::Send::Field::value);
    }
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
        anyIn(program, id, [&](const expr::Node& node) {
            later -= readsEvent(node) ? 1 : 0;
            return false;
        });
    };
    for (const compiler::Transition& transition : program.transitions) {
        if (later > 0 && !transition.isEventless) {
            discount(transition.condition);
            discount(transition.weight);
            for (const Action& action : transition.actions.of(program.actions)) {
                forEachExpression(program, action, discount);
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
        forEachExpression(program, action,
                          [&](ExprId id) { pending_.push_back(drawsSometimes(program, id) ? id : none); });
    }
    while (!pending_.empty()) {
        const ExprId id = pending_.back();
        pending_.pop_back();
        mark(id);
    }
}

void Relevance::mark(ExprId id, std::optional<expr::Value> comparedWith) {
    if (id == none || nodes_[id]) {
        return;
    }
    nodes_[id] = true;
    const expr::Node& node = program_->code[id];
    if (Use* use = useOf(node)) {
        use->matters = true;
        use->isOnlyCompared = use->isOnlyCompared && comparedWith;
        use->bounds.insert(use->bounds.end(), comparedWith ? 1 : 0, comparedWith.value_or(0));
        const auto [first, end] = sources_.equal_range(use);
        std::transform(first, end, std::back_inserter(pending_), [](const auto& source) { return source.second; });
        sources_.erase(first, end);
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
