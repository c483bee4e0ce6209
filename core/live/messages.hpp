// What a program tells the editor, decoded but not yet checked against a chart.
#pragma once

#include "core/base/diagnostic.hpp"

#include <tickfsm/live/wire.hpp>
#include <tickfsm/state_machine.hpp>

#include <functional>
#include <variant>

namespace tickfsm::live {

struct ProgramInfo {
    std::string name;
    std::uint32_t process = 0;
    bool allowsControl = false;
    /// Another editor is attached, so nothing follows.
    bool isTaken = false;
};

struct ChartInfo {
    std::string fileName;
    bool hasStubs = false;
    std::string source;
};

struct Listed {
    std::uint32_t id = 0;
    std::string name;
};
using List = std::vector<Listed>;

/// Comes before a machine's other messages.
struct Introduction {
    std::string name;
    /// 0 for a machine that is written in code.
    std::uint32_t chart = 0;
    /// Empty if they are not known.
    std::vector<std::string> leaves;
};

/// The whole machine, as its `save` writes it.
struct Saved {
    struct Entry {
        std::string kind;
        std::string name;
        std::string text;
        double number = 0;
    };

    /// Nothing has been missed, so whoever has followed along has no need of it.
    bool isRoutine = false;
    bool isHeld = false;
    std::uint64_t lostInputs = 0;
    std::uint64_t ticks = 0;
    std::vector<Entry> entries;
};

/// An input of an exported machine.
struct Given {
    struct Item {
        wire::Item kind = wire::Item::End;
        /// How many callbacks, or for an answer how many questions, came before.
        std::uint32_t place = 0;
        std::uint32_t subject = 0;
        std::vector<double> values;
    };

    wire::Input kind = wire::Input::Start;
    /// An event, a state, or a length in microseconds.
    std::int64_t subject = 0;
    std::vector<double> fields;
    std::vector<Item> items;
    // How it ended.
    std::uint32_t callbacks = 0;
    std::uint32_t firstLeaf = 0;
};

/// A tick of a machine that is written in code.
struct Proposal {
    Verdict verdict = Verdict::Unchanged;
    std::string proposed;
    std::string to;
};

struct Held {
    bool isHeld = false;
};

struct Message {
    /// The machine or the chart that it is about.
    std::uint32_t subject = 0;
    std::variant<ProgramInfo, ChartInfo, List, Introduction, Saved, Given, Proposal, Held> body;
};

/// Of a connection or of a recording.
class Decoder {
public:
    /// Passes on each message that these bytes complete. After a failure, nothing more can be read.
    Result<void> add(std::string_view bytes, const std::function<void(Message)>& onMessage);
    /// Whether the bytes so far end in the middle of a message.
    [[nodiscard]] bool isCutShort() const { return splitter_.hasRest(); }
    [[nodiscard]] bool hasBegun() const { return messages_ > 0; }

private:
    wire::Splitter splitter_{wire::longestFromProgram};
    std::uint64_t messages_ = 0;
};

} // namespace tickfsm::live
