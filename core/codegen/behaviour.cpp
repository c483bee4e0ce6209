#include "core/codegen/behaviour.hpp"

#include "core/base/text.hpp"
#include "core/codegen/cpp_text.hpp"

#include <map>

namespace tickfsm::codegen {
namespace {

using compiler::EventNames;
using compiler::Reactions;

/// Adds `switch (state_)` with a case for each state for which `writeCase` writes something. It ends its own case.
void switchOnState(Code& out, const Names& names, const auto& writeCase) {
    Code cases;
    std::size_t count = 0;
    for (StateId state = 0; state < names.states().size(); ++state) {
        Code body;
        writeCase(body, state);
        if (!body.text().empty()) {
            cases.add("case {}:\n{}", names.state(state), body.text());
            ++count;
        }
    }
    if (count > 0) {
        out.add("switch (state_) {{\n{}{}}}", cases.text(), count < names.states().size() ? "default:\nbreak;\n" : "");
    }
}

void addMember(Code& out, std::string_view result, std::string_view name, std::string_view parameter,
               const Code& body) {
    out.addFunction(fmt::format("template <class Delegate>\n{} {}(Delegate& delegate{})", result, name, parameter),
                    body);
}

} // namespace

BehaviourWriter::BehaviourWriter(const compiler::Program& program, const Names& names)
    : program_(&program), names_(&names), features_(program) {}

std::string BehaviourWriter::members() {
    Code out;
    writeOnTick(out);
    if (features_.events) {
        writeOnEvent(out);
    }
    if (features_.eventless) {
        writeEventless(out);
    }
    if (features_.entryCalls) {
        Code body;
        body.add("state_ = target;");
        writeCallsByState(body, &compiler::State::onEntry);
        addMember(out, "void", "enter", ", State target", body);
    }
    if (features_.tickCalls) {
        Code body;
        writeCallsByState(body, &compiler::State::onTick);
        addMember(out, "void", "whileTicking", "", body);
    }
    if (features_.exitCalls) {
        Code body;
        writeCallsByState(body, &compiler::State::onExit);
        addMember(out, "void", "leave", "", body);
    }
    return out.text();
}

std::string BehaviourWriter::start() const {
    Code out;
    writeCalls(out, program_->root.defaultActions);
    if (!program_->states[program_->structure->initial()].onEntry.empty()) {
        out.add("enter(delegate, {});", names_->state(program_->structure->initial()));
    }
    return out.text();
}

std::string BehaviourWriter::moveTo(std::string_view target) const {
    Code out;
    out.addIf(features_.exitCalls, "leave(delegate);");
    out.add(features_.entryCalls ? fmt::format("enter(delegate, {});", target) : fmt::format("state_ = {};", target));
    return out.text();
}

void BehaviourWriter::writeOnTick(Code& out) {
    Code body;
    switchOnState(body, *names_, [this](Code& code, StateId state) {
        if (const TransitionId own = program_->states[state].reactions.first(EventNames::tick); own != none) {
            writeTransition(code, own, state, {.isTick = true});
            code.add("return;");
        }
    });
    if (const TransitionId shared = program_->root.reactions.first(EventNames::tick); shared != none) {
        body.comment("In any other state:");
        writeTransition(body, shared, none, {.isTick = true});
    }
    addMember(out, "void", "onTick", "", body);
}

void BehaviourWriter::writeOnEvent(Code& out) {
    Code body;
    switchOnState(body, *names_, [this](Code& code, StateId state) {
        writeEventCases(code, program_->states[state].reactions, state);
        code.addIf(!code.text().empty(), "break;");
    });
    Code shared;
    writeEventCases(shared, program_->root.reactions, none);
    if (!shared.text().empty()) {
        body.comment("In any state that has not taken the event:");
        body.add(shared.text());
    }
    addMember(out, "void", "onEvent", body.text().empty() ? ", Event" : ", Event event", body);
}

void BehaviourWriter::writeEventless(Code& out) {
    Code body;
    switchOnState(body, *names_, [this](Code& code, StateId state) {
        if (writeEventlessChain(code, program_->states[state].reactions, state) && !code.text().empty()) {
            code.add("break;");
        }
    });
    body.addIf(writeEventlessChain(body, program_->root.reactions, none), "return false;");
    out.comment("Proposes the first transition that needs no event. False if there is none.");
    addMember(out, "bool", "takeEventless", rejectable_ > 0 ? ", Input& input" : ", Input&", body);
}

void BehaviourWriter::writeCallsByState(Code& out, compiler::Actions compiler::State::* actions) const {
    switchOnState(out, *names_, [&](Code& code, StateId state) {
        writeCalls(code, program_->states[state].*actions);
        code.addIf(!code.text().empty(), "break;");
    });
}

void BehaviourWriter::writeEventCases(Code& out, const Reactions& reactions, StateId from) {
    std::map<TransitionId, std::string> labels;
    const TransitionId otherwise = reactions.first(none);
    for (const auto [event, transition] : reactions.byEvent) {
        if (event != EventNames::tick && transition != otherwise) {
            labels[transition] += fmt::format("case {}:\n", names_->event(event));
        }
    }
    if (otherwise != none) {
        labels[otherwise] = "default:";
    }
    if (labels.empty()) {
        return;
    }
    out.add("switch (event) {");
    for (const auto& [transition, label] : labels) {
        out.add(label);
        writeTransition(out, transition, from, {});
        out.add("return;");
    }
    out.addIf(otherwise == none, "default:\nbreak;");
    out.add("}");
}

bool BehaviourWriter::writeEventlessChain(Code& out, const Reactions& reactions, StateId from) {
    for (const auto [event, transition] : reactions.eventless) {
        if (program_->transitions[transition].target == none) {
            writeTransition(out, transition, from, {});
            out.add("return true;");
            return false;
        }
        const std::size_t flag = rejectable_++;
        out.add("if (!input.rejected[{}]) {{", flag);
        writeTransition(out, transition, from, {.onReject = fmt::format("input.rejected[{}] = true;", flag)});
        out.add("return true;\n}");
    }
    return true;
}

void BehaviourWriter::writeTransition(Code& out, TransitionId transition, StateId from, const Trigger& trigger) {
    const StateId target = program_->transitions[transition].target;
    if (target == none || (trigger.isTick && target == from)) {
        writeCalls(out, program_->transitions[transition].actions);
    } else if (from == none) {
        writeForEveryState(out, transition, trigger);
    } else {
        writeProposal(out, transition, program_->structure->rulingOn(from, target), trigger);
    }
}

void BehaviourWriter::writeForEveryState(Code& out, TransitionId transition, const Trigger& trigger) {
    // States whose code is the same share a case.
    std::map<std::string, std::vector<StateId>> statesByCode;
    for (StateId state = 0; state < program_->states.size(); ++state) {
        Code code;
        writeTransition(code, transition, state, trigger);
        statesByCode[code.text()].push_back(state);
    }
    const auto commonest = std::ranges::max_element(statesByCode, {}, [](auto& group) { return group.second.size(); });
    if (statesByCode.size() == 1) {
        out.add(commonest->first);
        return;
    }
    out.add("switch (state_) {");
    for (const auto& [code, states] : statesByCode) {
        if (code != commonest->first) {
            for (const StateId state : states) {
                out.add("case {}:", names_->state(state));
            }
            out.add(code + "break;");
        }
    }
    out.add("default:\n{}break;\n}}", commonest->first);
}

void BehaviourWriter::writeProposal(Code& out, TransitionId transition, const model::Ruling& ruling,
                                    const Trigger& trigger) {
    const auto [from, proposed, to, verdict] = ruling.decision;
    const compiler::Actions ruleActions =
        ruling.rule != none ? program_->rules[ruling.rule].actions : compiler::Actions{};
    if (ruling.rule != none && !program_->structure->table().rules()[ruling.rule].reason().empty()) {
        out.comment(program_->structure->table().rules()[ruling.rule].reason());
    }
    if (verdict == Verdict::Reject) {
        refuses_ = true;
        out.add("refuse(delegate, {});", names_->state(proposed));
        writeCalls(out, ruleActions);
        out.add(trigger.onReject);
        return;
    }
    asks_ = true;
    const compiler::Actions drawn = program_->transitions[transition].actions;
    if (verdict == Verdict::Accept && trigger.onReject.empty()) {
        out.add("if (allows(delegate, {})) {{", names_->state(proposed));
    } else {
        out.add("if (const Decision decision = ask(delegate, {}, {}); !decision.byHost) {{", names_->state(proposed),
                names_->state(to));
    }
    writeCalls(out, ruleActions);
    writeMove(out, from, verdict == Verdict::Accept ? drawn : compiler::Actions{}, to);
    if (verdict == Verdict::Redirect) {
        out.add("} else if (decision.verdict == Verdict::Accept) {");
        writeMove(out, from, drawn, proposed);
    }
    out.addIf(!trigger.onReject.empty(), "} else if (decision.verdict == Verdict::Reject) {\n" + trigger.onReject);
    out.add("}");
}

void BehaviourWriter::writeMove(Code& out, StateId from, compiler::Actions between, StateId to) const {
    out.addIf(!program_->states[from].onExit.empty(), "leave(delegate);");
    writeCalls(out, between);
    if (program_->states[to].onEntry.empty()) {
        out.add("state_ = {};", names_->state(to));
    } else {
        out.add("enter(delegate, {});", names_->state(to));
    }
}

void BehaviourWriter::writeCalls(Code& out, compiler::Actions actions) const {
    for (const compiler::Action& action : actions.of(program_->actions)) {
        const compiler::Call& call = program_->calls[action.subject];
        std::vector<std::string> arguments(call.arguments.size());
        std::ranges::transform(call.literals, arguments.begin(), argumentText);
        out.add("delegate.{}({});", names_->call(call), join(arguments, ", "));
    }
}

} // namespace tickfsm::codegen
