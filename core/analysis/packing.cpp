#include "core/analysis/packing.hpp"

#include <bit>
#include <cmath>

namespace tickfsm::analysis {
namespace {

using expr::Value;
using Fields = std::span<const std::uint32_t>;

// A small whole number is kept as 4 times its size, plus 2 if it is negative. Any other is a 1, and then its bits.
constexpr Value largestWhole = 1e15;
/// Most times are a multiple of this many microseconds, and are kept as twice that multiple. Others are kept odd.
constexpr std::uint64_t roundTime = 50'000;

class Writer {
public:
    explicit Writer(std::string& bytes) : bytes_(&bytes) {
        bytes.resize(std::max(bytes.size() + 16, std::size_t{32}));
        next_ = bytes.data();
        end_ = next_ + bytes.size();
    }
    ~Writer() { bytes_->resize(static_cast<std::size_t>(next_ - bytes_->data())); }
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;

    /// Seven bits to a byte.
    void number(std::uint64_t number) {
        char* next = end_ - next_ >= 10 ? next_ : makeRoom();
        for (; number >= 0x80U; number >>= 7U) {
            *next++ = static_cast<char>(number | 0x80U);
        }
        *next = static_cast<char>(number);
        next_ = next + 1;
    }
    void flag(bool flag) { number(flag ? 1 : 0); }
    void value(Value value) {
        const Value size = std::abs(value);
        if (size <= largestWhole && static_cast<Value>(static_cast<std::int64_t>(size)) == size) {
            number((4 * static_cast<std::uint64_t>(static_cast<std::int64_t>(size))) + (std::signbit(value) ? 2 : 0));
        } else {
            number(1);
            number(std::bit_cast<std::uint64_t>(value));
        }
    }
    void states(const std::vector<StateId>& states, bool isOne) {
        if (!isOne) {
            number(states.size());
        }
        std::ranges::for_each(states, [this](StateId state) { number(state); });
    }
    void until(Duration moment, Duration now) {
        const auto time = static_cast<std::uint64_t>(std::max(moment - now, Duration{}).count());
        number(time % roundTime == 0 ? 2 * (time / roundTime) : (2 * time) + 1);
    }
    void since(Duration moment, Duration now, Duration longest) { until(std::min(now - moment, longest), {}); }
    void clock(Duration now, Duration longest) { since({}, now, longest); }
    void generator(sim::Random random) { number(random.seed()); }
    void queue(const sim::EventQueue& queue, Duration now, Fields fields) {
        number(queue.size());
        for (std::size_t index = 0; index < queue.size(); ++index) {
            const sim::EventQueue::Event event = queue[index];
            until(event.due, now);
            number(event.id);
            number(event.name);
            std::ranges::for_each(fields, [&](std::uint32_t field) { value(event.fields[field]); });
        }
    }

private:
    char* makeRoom() {
        const std::ptrdiff_t used = next_ - bytes_->data();
        bytes_->resize(2 * bytes_->size());
        end_ = bytes_->data() + bytes_->size();
        return bytes_->data() + used;
    }

    std::string* bytes_;
    char* next_ = nullptr;
    char* end_ = nullptr;
};

class Reader {
public:
    Reader(std::string_view bytes, std::span<Value> fieldValues) : next_(bytes.begin()), fieldValues_(fieldValues) {}

    void number(std::uint32_t& number) { number = static_cast<std::uint32_t>(take()); }
    void flag(bool& flag) { flag = take() != 0; }
    void value(Value& value) {
        const std::uint64_t code = take();
        const auto size = static_cast<Value>(static_cast<std::int64_t>(code >> 2U));
        value = code == 1 ? std::bit_cast<Value>(take()) : std::copysign(size, (code & 2U) != 0 ? -1.0 : 1.0);
    }
    void states(std::vector<StateId>& states, bool isOne) {
        states.resize(isOne ? 1 : take());
        std::ranges::for_each(states, [this](StateId& state) { number(state); });
    }
    void until(Duration& moment, Duration now) { moment = now + takeTime(); }
    void since(Duration& moment, Duration now, Duration /*longest*/) { moment = now - takeTime(); }
    void clock(Duration& now, Duration /*longest*/) { now = takeTime(); }
    void generator(sim::Random& random) { random = sim::Random(static_cast<std::uint32_t>(take())); }
    void queue(sim::EventQueue& queue, Duration now, Fields fields) {
        queue.clear();
        for (std::uint64_t left = take(); left > 0; --left) {
            sim::EventQueue::Event event{.due = {}, .id = 0, .name = 0, .fields = fieldValues_};
            until(event.due, now);
            number(event.id);
            number(event.name);
            std::ranges::for_each(fields, [&](std::uint32_t field) { value(fieldValues_[field]); });
            queue.push(event);
        }
    }

private:
    Duration takeTime() {
        const std::uint64_t code = take();
        return Duration(code % 2 == 0 ? code / 2 * roundTime : code / 2);
    }

    std::uint64_t take() {
        auto byte = static_cast<unsigned char>(*next_++);
        std::uint64_t number = byte & 0x7FU;
        for (unsigned shift = 7; byte >= 0x80U; shift += 7) {
            byte = static_cast<unsigned char>(*next_++);
            number |= std::uint64_t{byte & 0x7FU} << shift;
        }
        return number;
    }

    std::string_view::const_iterator next_;
    std::span<Value> fieldValues_;
};

Duration longestOf(const Relevance::Use& use) {
    if (!use.matters || !use.isOnlyCompared) {
        return use.matters ? sim::endOfTime : Duration{};
    }
    double seconds = 0;
    for (const Value bound : use.bounds) {
        seconds = bound > seconds ? bound : seconds;
    }
    return Duration(std::llround(std::min(seconds * 1e6, static_cast<double>(sim::endOfTime.count()))) + 1);
}

} // namespace

Packing::Packing(const Relevance& relevance, bool keepsGenerator)
    : program_(&relevance.program()), keepsEvent_(relevance.keepsEvent()), keepsGenerator_(keepsGenerator),
      hasParallels_(std::ranges::count(program_->states, compiler::State::Kind::Parallel, &compiler::State::kind) > 0),
      usesTime_(relevance.usesTime()), fieldValues_(program_->symbols.fields.size()) {
    const auto collect = [](std::vector<std::uint32_t>& ids, std::size_t count, const auto& isKept) {
        for (std::uint32_t id = 0; id < count; ++id) {
            if (isKept(id)) {
                ids.push_back(id);
            }
        }
    };
    collect(variables_, program_->symbols.variables.size(),
            [&](std::uint32_t id) { return relevance.ofVariable(id).matters && relevance.isAssigned(id); });
    collect(fields_, program_->symbols.fields.size(), [&](std::uint32_t id) { return relevance.ofField(id).matters; });
    collect(cooldowns_, program_->timers.size(),
            [&](std::uint32_t id) { return program_->timers[id].cooldown.has_value(); });
    const Duration ofLeaves = longestOf(relevance.ofTimeInOldState());
    for (StateId state = 0; state < program_->states.size(); ++state) {
        longestTimeIn_.push_back(
            std::max(longestOf(relevance.ofTimeIn(state)), program_->states[state].isLeaf() ? ofLeaves : Duration{}));
    }
    longestTimeIn_.push_back(longestOf(relevance.ofTimeIn(none)));
}

void Packing::transferTimesIn(StateId state, auto& stream, auto& snapshot) const {
    if (state != none && longestTimeIn_[state] > Duration{}) {
        stream.since(snapshot.enteredAt[state], snapshot.now, longestTimeIn_[state]);
    }
    const compiler::Range timers = program_->state(state).timers;
    for (std::uint32_t timer = timers.begin; timer < timers.end; ++timer) {
        stream.until(snapshot.timers[timer].due, snapshot.now);
        if (program_->transitions[program_->timers[timer].transition].isEventless &&
            !program_->timers[timer].cooldown) {
            stream.flag(snapshot.timers[timer].wasTaken);
        }
    }
}

void Packing::transfer(auto& stream, auto& snapshot) const {
    stream.states(snapshot.leaves, !hasParallels_);
    for (const std::uint32_t variable : variables_) {
        stream.value(snapshot.values[variable]);
    }
    for (auto& memory : snapshot.memories) {
        stream.states(memory, false);
    }
    if (keepsEvent_) {
        stream.number(snapshot.eventName);
        for (const std::uint32_t field : fields_) {
            stream.value(snapshot.eventFields[field]);
        }
    }
    if (usesTime_) {
        stream.clock(snapshot.now, longestTimeIn_.back());
        forEachActive(*program_, snapshot.leaves, [&](StateId state) { transferTimesIn(state, stream, snapshot); });
        for (const std::uint32_t timer : cooldowns_) {
            stream.until(snapshot.timers[timer].ready, snapshot.now);
        }
        stream.queue(snapshot.delayed, snapshot.now, fields_);
    }
    if (keepsGenerator_) {
        stream.generator(snapshot.random);
    }
}

// As one function, each keeps its place in the bytes in a register.
[[gnu::flatten]] void Packing::pack(const sim::Snapshot& snapshot, std::string& configuration) const {
    Writer writer(configuration);
    transfer(writer, snapshot);
}

[[gnu::flatten]] void Packing::unpack(std::string_view configuration, sim::Snapshot& snapshot) {
    snapshot.now = {};
    snapshot.random = sim::Random();
    Reader reader(configuration, fieldValues_);
    transfer(reader, snapshot);
}

} // namespace tickfsm::analysis
