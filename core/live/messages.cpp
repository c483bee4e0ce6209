#include "core/live/messages.hpp"

#include <fmt/core.h>

namespace tickfsm::live {
namespace {

using wire::Reader;

std::string textIn(Reader& in) {
    return std::string(in.text());
}

// Braces are evaluated from left to right, so these read in the order in which the members stand.

ChartInfo readChart(Reader& in) {
    ChartInfo chart{textIn(in), in.get<bool>(), {}};
    while (in.hasMore()) {
        chart.source += in.text();
    }
    return chart;
}

List readList(Reader& in) {
    List list;
    while (in.hasMore()) {
        list.push_back({in.get<std::uint32_t>(), textIn(in)});
    }
    return list;
}

Introduction readIntroduction(Reader& in) {
    Introduction machine{textIn(in), in.get<std::uint32_t>(), {}};
    while (in.hasMore()) {
        machine.leaves.push_back(textIn(in));
    }
    return machine;
}

Saved readSaved(Reader& in) {
    Saved saved{in.get<bool>(), in.get<bool>(), in.get<std::uint64_t>(), in.get<std::uint64_t>(), {}};
    while (in.hasMore()) {
        saved.entries.push_back({textIn(in), textIn(in), textIn(in), in.get<double>()});
    }
    return saved;
}

Given readGiven(Reader& in) {
    Given given;
    given.kind = in.get<wire::Input>();
    in.require(given.kind <= wire::Input::Set);
    if (given.kind == wire::Input::Send) {
        given.subject = in.get<std::uint32_t>();
        given.fields = in.numbers();
    } else {
        given.subject = in.get<std::int64_t>();
    }
    for (auto kind = in.get<wire::Item>(); kind != wire::Item::End; kind = in.get<wire::Item>()) {
        in.require(kind <= wire::Item::Send);
        Given::Item& item =
            given.items.emplace_back(Given::Item{kind, in.get<std::uint32_t>(), in.get<std::uint32_t>(), {}});
        if (kind != wire::Item::Answer) {
            item.values = kind == wire::Item::Send ? in.numbers() : std::vector{in.get<double>()};
        }
    }
    given.callbacks = in.get<std::uint32_t>();
    given.firstLeaf = in.get<std::uint32_t>();
    return given;
}

Proposal readProposal(Reader& in) {
    const auto verdict = in.get<Verdict>();
    in.require(verdict <= Verdict::Redirect);
    return verdict != Verdict::Unchanged ? Proposal{verdict, textIn(in), textIn(in)} : Proposal{};
}

decltype(Message::body) readBody(wire::Frame& frame) {
    Reader& in = frame.body;
    switch (frame.kind) {
    case wire::Kind::Program: return ProgramInfo{textIn(in), frame.subject, in.get<bool>(), in.get<bool>()};
    case wire::Kind::Chart: return readChart(in);
    case wire::Kind::List: return readList(in);
    case wire::Kind::Machine: return readIntroduction(in);
    case wire::Kind::Snapshot: return readSaved(in);
    case wire::Kind::Input: return readGiven(in);
    case wire::Kind::Proposal: return readProposal(in);
    default: in.require(frame.kind == wire::Kind::Held); return Held{in.get<bool>()};
    }
}

} // namespace

Result<void> Decoder::add(std::string_view bytes, const std::function<void(Message)>& onMessage) {
    splitter_.add(bytes);
    while (std::optional<wire::Frame> frame = splitter_.next()) {
        Message message{frame->subject, readBody(*frame)};
        if (!frame->body.isWhole() || (frame->kind == wire::Kind::Program) != (messages_ == 0)) {
            return failure(fmt::format("record {} is malformed", messages_ + 1));
        }
        ++messages_;
        onMessage(std::move(message));
    }
    const std::uint32_t theirs = splitter_.theirVersion();
    switch (splitter_.problem()) {
    case wire::Splitter::Problem::NotAny: return {};
    case wire::Splitter::Problem::Foreign: return failure("this does not come from <tickfsm/live.hpp>");
    case wire::Splitter::Problem::BadLength:
        return failure(fmt::format("record {} has an impossible length", messages_ + 1));
    default:
        return failure(fmt::format(
            "it is in version {} of the live format, and this editor reads version {}: {}", theirs, wire::version,
            theirs > wire::version ? "update TickFSM" : "build the program with this TickFSM's live.hpp"));
    }
}

} // namespace tickfsm::live
