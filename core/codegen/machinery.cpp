#include "core/codegen/machinery.hpp"

#include "core/base/limits.hpp"

#include <bit>

namespace tickfsm::codegen {
namespace {

constexpr std::string_view settle = "settle(delegate, input);\n";

std::string misuseUnless(std::string_view phase) {
    return fmt::format("if (phase_ != Phase::{}) {{\nreturn Status::Misuse;\n}}\n", phase);
}

constexpr std::string_view queueIfBusy = R"(
    if (phase_ == Phase::Busy) {
        if (queued_ == queueCapacity) {
            return status_ = Status::QueueFull;
        }
        queue_[(first_ + queued_++) % queueCapacity] = event;
        return Status::Ok;
    }
)";

} // namespace

std::size_t unsignedBytesFor(std::size_t largest) {
    return std::bit_ceil((static_cast<std::size_t>(std::bit_width(largest)) + 7) / 8);
}

std::string unsignedTypeFor(std::size_t largest) {
    return fmt::format("std::uint{}_t", 8 * unsignedBytesFor(largest));
}

MachineryWriter::MachineryWriter(const compiler::Program& program, const Names& names, const BehaviourWriter& behaviour)
    : program_(&program), names_(&names), behaviour_(&behaviour), features_(program) {}

void MachineryWriter::writeInputs(Code& out) const {
    const std::string whenIdle = misuseUnless("Idle");
    writeInput(out, "start(Delegate& delegate)", misuseUnless("New"), behaviour_->start());
    writeInput(out, "updateFSM(Delegate& delegate)", whenIdle, tickSteps());
    out.add(R"(
        // A NaN fails this comparison, as it would not fail one between durations.
        template <class Delegate, class Rep, class Period>
        Status updateFSM(Delegate& delegate, std::chrono::duration<Rep, Period> dt) {
            return dt.count() >= Rep{} ? updateFSM(delegate) : Status::Misuse;
        })");
    out.blankLine();
    writeInput(out, "advance(Delegate& delegate, std::chrono::duration<Rep, Period> dt)",
               "if (phase_ != Phase::Idle || !(dt.count() >= Rep{})) {\nreturn Status::Misuse;\n}", "");
    if (features_.events) {
        out.comment("From inside the delegate, the event waits until the machine has come to rest.");
        writeInput(out, "send(Delegate& delegate, Event event)", std::string(queueIfBusy) + whenIdle,
                   selecting("onEvent(delegate, event);\n"));
    } else {
        writeInput(out, "send(Delegate& delegate, Event)", whenIdle, "");
    }
    out.comment("Goes to a state without asking the delegate.");
    const std::string move = behaviour_->moveTo("target");
    writeInput(out, "force(Delegate& delegate, State target)", whenIdle, features_.finals ? unlessEnded(move) : move);
}

void MachineryWriter::writeInput(Code& out, std::string_view head, std::string_view check,
                                 std::string_view steps) const {
    const bool isTimed = head.find("Period") != std::string_view::npos;
    Code body;
    body.add(check);
    body.add("begin();");
    body.addIf(features_.settles(), "Input input;");
    body.add(steps);
    body.addIf(features_.settles(), settle);
    body.add("return finish();");
    out.addFunction(
        fmt::format("template <class Delegate{}>\nStatus {}", isTimed ? ", class Rep, class Period" : "", head), body);
}

std::string MachineryWriter::tickSteps() const {
    std::string steps = selecting("onTick(delegate);\n");
    if (features_.settles()) {
        steps = fmt::format("{0}{1}{0}", settle, steps);
    }
    if (features_.tickCalls) {
        return steps + unlessEnded("whileTicking(delegate);\n");
    }
    return features_.settles() ? steps + "// No state has tick calls to make here.\n" : steps;
}

std::string MachineryWriter::unlessEnded(std::string_view statements) const {
    if (!features_.settles() && !features_.finals) {
        return std::string(statements);
    }
    return fmt::format("if (!{}()) {{\n{}}}\n", features_.settles() ? "hasEnded" : "done", statements);
}

std::string MachineryWriter::selecting(std::string_view statements) const {
    return features_.settles() ? fmt::format("if (maySelect(input)) {{\n{}}}\n", statements) : unlessEnded(statements);
}

void MachineryWriter::writePrivateTypes(Code& out) const {
    out.add("enum class Phase : std::uint8_t { New, Idle, Busy };");
    out.blankLine();
    if (features_.settles()) {
        out.add("// What lasts for one input.\nstruct Input {\nint selections = 0;");
        if (behaviour_->rejectable() > 0) {
            out.comment("A transition without an event is not proposed again once it is rejected.");
            out.add("bool rejected[{}] = {{}};", behaviour_->rejectable());
        }
        out.add("};");
        out.blankLine();
    }
}

void MachineryWriter::writePrivateMembers(Code& out) const {
    writeDeciding(out);
    if (features_.settles()) {
        writeSettling(out);
    }
    out.add(R"(
        void begin() {{
            phase_ = Phase::Busy;
            status_ = Status::Ok;
        }}

        Status finish() {{
            {}phase_ = Phase::Idle;
            return status_;
        }})",
            features_.events ? "first_ = queued_ = 0;\n" : "");
    out.blankLine();
    writeData(out);
}

void MachineryWriter::writeDeciding(Code& out) const {
    if (behaviour_->asks()) {
        out.add(R"(
            // Whether the host lets a change stand that the table accepts.
            template <class Delegate>
            bool allows(Delegate& delegate, State proposed) {{
                return !ask(delegate, proposed, proposed).byHost;
            }}

            // Asks the host about the state that the table leads to, and follows the host's redirect.
            template <class Delegate>
            Decision ask(Delegate& delegate, State proposed, State ruled) {{
                const Decision decision = decide(proposed, ruled, delegate.switchState(state(), State{{ruled}}));
                notify(delegate, decision);
                if (decision.byHost && decision.verdict == Verdict::Redirect) {{
                    {}}}
                return decision;
            }}

            Decision decide(State proposed, State ruled, State to) const {{
                const Verdict verdict = to == proposed ? Verdict::Accept : to == state_ ? Verdict::Reject : Verdict::Redirect;
                return {{state_, proposed, to, verdict, to != ruled}};
            }}

            Decision decide(State proposed, State ruled, bool agreed) const {{
                return agreed ? decide(proposed, ruled, ruled) : Decision{{state_, proposed, state_, Verdict::Reject, true}};
            }})",
                behaviour_->moveTo("decision.to"));
        out.blankLine();
    }
    if (behaviour_->refuses()) {
        out.add(R"(
            // The table rejects this change, so the host is not asked.
            template <class Delegate>
            void refuse(Delegate& delegate, State proposed) {
                notify(delegate, {state_, proposed, state_, Verdict::Reject, false});
            })");
        out.blankLine();
    }
    if (behaviour_->asks() || behaviour_->refuses()) {
        out.add(R"(
            template <class Delegate>
            void notify(Delegate& delegate, const Decision& decision) {
                if (decision.verdict == Verdict::Reject && status_ == Status::Ok) {
                    status_ = Status::Rejected;
                }
                show(delegate, decision, 0);
            }

            // The first is chosen if the delegate has an onDecision.
            template <class Delegate>
            static auto show(Delegate& delegate, const Decision& decision, int) -> decltype(void(delegate.onDecision(decision))) {
                delegate.onDecision(decision);
            }
            template <class Delegate>
            static void show(Delegate&, const Decision&, long) {})");
        out.blankLine();
    }
}

void MachineryWriter::writeSettling(Code& out) const {
    Code body;
    body.add("while (maySelect(input)) {");
    body.addIf(features_.eventless, "if (takeEventless(delegate, input)) {\ncontinue;\n}");
    if (features_.events) {
        body.add(R"(
            if (queued_ == 0 || !maySelect(input)) {{
                return;
            }}
            const Event event = queue_[first_];
            first_ = static_cast<{}>((first_ + 1) % queueCapacity);
            --queued_;
            onEvent(delegate, event);)",
                 unsignedTypeFor(program_->queueCapacity));
    } else {
        body.add("return;");
    }
    body.add("}");
    out.comment("Runs the machine to rest.");
    out.addFunction("template <class Delegate>\nvoid settle(Delegate& delegate, Input& input)", body);
    out.add(R"(
        // Counts a selection, so that an endless loop is a fault and not a hang.
        bool maySelect(Input& input) {{
            if (!hasEnded() && ++input.selections > {}) {{
                status_ = Status::Loop;
            }}
            return !hasEnded();
        }}

        bool hasEnded() const {{ return status_ >= Status::Loop{}; }})",
            limits::selectionsPerInput, features_.finals ? " || done()" : "");
    out.blankLine();
}

void MachineryWriter::writeData(Code& out) const {
    out.add("State state_ = {};\nPhase phase_ = Phase::New;\nStatus status_ = Status::Ok;",
            names_->state(program_->structure->initial()));
    if (features_.events) {
        out.blankLine();
        out.add(R"(
            // The events that the delegate has sent during this input.
            static constexpr {0} queueCapacity = {1};
            Event queue_[queueCapacity] = {{}};
            {0} first_ = 0;
            {0} queued_ = 0;)",
                unsignedTypeFor(program_->queueCapacity), program_->queueCapacity);
    }
}

} // namespace tickfsm::codegen
