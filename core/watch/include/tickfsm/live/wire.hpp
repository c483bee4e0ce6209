// The bytes between a program and the editor, and those of a recording. docs/live-format.md describes them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace tickfsm::live::wire {

inline constexpr std::string_view magic = "TickFSM live";
inline constexpr std::uint32_t version = 1;

/// A chart may take 64 MiB. The editor's frames are short.
inline constexpr std::size_t longestFromProgram = std::size_t{65} << 20U;
inline constexpr std::size_t longestFromEditor = std::size_t{1} << 16U;
inline constexpr std::uint32_t nothing = 0xFFFFFFFFU;

// clang-format off
enum class Kind : std::uint8_t {
    Program = 1, Chart = 2, List = 3, Machine = 4, Snapshot = 5, Input = 6, Proposal = 7, Held = 8,
    Watch = 64, Unwatch = 65, Hold = 66, Release = 67, Step = 68, Give = 69, Breakpoints = 70,
};
// clang-format on
enum class Input : std::uint8_t { Start, Tick, Wait, Send, Force, Set };
/// What the host did during an input.
enum class Item : std::uint8_t { End, Answer, Variable, Query, Send };

class Writer {
public:
    [[nodiscard]] std::string_view bytes() const { return {bytes_.data(), size_}; }
    void clear() { size_ = 0; }

    Writer& greeting() { return raw(magic).put(version); }

    Writer& begin(Kind kind, std::uint32_t subject) {
        start_ = size_;
        return put(std::uint32_t{0}, kind, subject);
    }
    void end() { store(bytes_.data() + start_, static_cast<std::uint32_t>(size_ - start_ - sizeof(std::uint32_t))); }

    /// Numbers, bools and enums.
    template <class... Numbers>
    Writer& put(Numbers... numbers) {
        char* at = room((sizeof(Numbers) + ...));
        ((store(at, numbers), at += sizeof(Numbers)), ...);
        return *this;
    }

    Writer& text(std::string_view text) { return put(static_cast<std::uint32_t>(text.size())).raw(text); }

    Writer& raw(std::string_view more) {
        more.copy(room(more.size()), more.size());
        return *this;
    }

private:
    template <class Number>
    static void store(char* at, Number number) {
        std::uint64_t bits = 0;
        if constexpr (std::is_floating_point_v<Number>) {
            std::memcpy(&bits, &number, sizeof bits);
        } else {
            bits = static_cast<std::uint64_t>(number);
        }
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
        bits = __builtin_bswap64(bits);
#endif
        std::memcpy(at, &bits, sizeof number);
    }

    char* room(std::size_t count) {
        if (bytes_.size() - size_ < count) {
            bytes_.resize((2 * size_) + count);
        }
        size_ += count;
        return bytes_.data() + (size_ - count);
    }

    std::vector<char> bytes_;
    std::size_t size_ = 0;
    std::size_t start_ = 0;
};

/// Reading past the end gives zeros, and spoils it.
class Reader {
public:
    explicit Reader(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] bool isSound() const { return isSound_; }
    [[nodiscard]] bool hasMore() const { return isSound_ && !rest_.empty(); }
    /// Whether all has been read, and all was there.
    [[nodiscard]] bool isWhole() const { return isSound_ && rest_.empty(); }
    void require(bool holds) { isSound_ = isSound_ && holds; }

    template <class Number>
    Number get() {
        const std::string_view taken = take(sizeof(Number));
        std::uint64_t bits = 0;
        for (std::size_t index = taken.size(); index-- > 0;) {
            bits = bits << 8U | static_cast<unsigned char>(taken[index]);
        }
        if constexpr (std::is_floating_point_v<Number>) {
            Number number{};
            std::memcpy(&number, &bits, sizeof number);
            return number;
        } else {
            return static_cast<Number>(bits);
        }
    }

    std::string_view text() { return take(get<std::uint32_t>()); }

    std::vector<double> numbers() {
        const auto count = get<std::uint32_t>();
        require(count <= rest_.size() / sizeof(double));
        std::vector<double> all(isSound_ ? count : 0);
        for (double& number : all) {
            number = get<double>();
        }
        return all;
    }

private:
    std::string_view take(std::size_t count) {
        require(count <= rest_.size());
        const std::string_view taken = rest_.substr(0, isSound_ ? count : 0);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view rest_;
    bool isSound_ = true;
};

struct Frame {
    Kind kind;
    std::uint32_t subject;
    Reader body;
};

/// Cuts a stream into frames, once its greeting has been checked.
class Splitter {
public:
    enum class Problem : std::uint8_t { NotAny, Foreign, OtherVersion, BadLength };

    explicit Splitter(std::size_t longest) : longest_(longest) {}

    /// Frames from before this are no longer valid.
    void add(std::string_view bytes) {
        bytes_.erase(0, used_);
        used_ = 0;
        bytes_.append(bytes);
    }

    /// Nothing until more bytes have come, or after a problem.
    std::optional<Frame> next() {
        constexpr std::size_t head = sizeof(Kind) + sizeof(std::uint32_t);
        if (problem_ != Problem::NotAny || (theirVersion_ == 0 && !readGreeting())) {
            return std::nullopt;
        }
        const std::string_view rest = std::string_view(bytes_).substr(used_);
        Reader reader(rest);
        const auto length = reader.get<std::uint32_t>();
        problem_ = reader.isSound() && (length < head || length > longest_) ? Problem::BadLength : problem_;
        if (!reader.isSound() || problem_ != Problem::NotAny || rest.size() - sizeof length < length) {
            return std::nullopt;
        }
        used_ += sizeof length + length;
        const auto kind = reader.get<Kind>();
        return Frame{kind, reader.get<std::uint32_t>(), Reader(rest.substr(sizeof length + head, length - head))};
    }

    [[nodiscard]] Problem problem() const { return problem_; }
    /// 0 before the greeting.
    [[nodiscard]] std::uint32_t theirVersion() const { return theirVersion_; }
    /// Whether it ends in the middle of something.
    [[nodiscard]] bool hasRest() const { return used_ < bytes_.size(); }

private:
    bool readGreeting() {
        const std::string_view start = std::string_view(bytes_).substr(0, magic.size());
        // NOLINTNEXTLINE(modernize-use-starts-ends-with): that is C++20.
        problem_ = start == magic.substr(0, start.size()) ? problem_ : Problem::Foreign;
        if (problem_ != Problem::NotAny || bytes_.size() < magic.size() + sizeof version) {
            return false;
        }
        theirVersion_ = Reader(std::string_view(bytes_).substr(magic.size())).get<std::uint32_t>();
        problem_ = theirVersion_ == version ? problem_ : Problem::OtherVersion;
        used_ = magic.size() + sizeof version;
        return problem_ == Problem::NotAny;
    }

    std::size_t longest_;
    std::string bytes_;
    std::size_t used_ = 0;
    std::uint32_t theirVersion_ = 0;
    Problem problem_ = Problem::NotAny;
};

/// What the editor asks of one machine.
struct Command {
    struct StateBreak {
        bool isOnEntry = true;
        std::string state;
    };

    Kind kind = Kind::Watch;
    std::uint32_t machine = 0;

    // For `Give`: an event with its fields, a state to force, or a variable with its value.
    Input input = Input::Send;
    std::uint32_t subject = 0;
    std::vector<double> values{};

    // For `Breakpoints`. The bits are for accept, reject and redirect, from the lowest.
    std::uint8_t verdicts = 0;
    std::vector<StateBreak> states{};

    void writeTo(Writer& out) const {
        out.begin(kind, machine);
        if (kind == Kind::Give) {
            out.put(input, subject, static_cast<std::uint32_t>(values.size()));
            for (const double value : values) {
                out.put(value);
            }
        } else if (kind == Kind::Breakpoints) {
            out.put(verdicts);
            for (const StateBreak& each : states) {
                out.put(each.isOnEntry).text(each.state);
            }
        }
        out.end();
    }

    /// Nothing if it is malformed.
    static std::optional<Command> from(Frame frame) {
        Reader& in = frame.body;
        Command command{frame.kind, frame.subject};
        in.require(frame.kind >= Kind::Watch && frame.kind <= Kind::Breakpoints);
        if (frame.kind == Kind::Give) {
            command.input = in.get<Input>();
            command.subject = in.get<std::uint32_t>();
            command.values = in.numbers();
            in.require(command.input >= Input::Send && command.input <= Input::Set);
        } else if (frame.kind == Kind::Breakpoints) {
            command.verdicts = in.get<std::uint8_t>();
            while (in.hasMore()) {
                const bool isOnEntry = in.get<bool>();
                command.states.push_back({isOnEntry, std::string(in.text())});
            }
        }
        return in.isWhole() ? std::optional{command} : std::nullopt;
    }
};

} // namespace tickfsm::live::wire
