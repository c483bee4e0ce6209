#pragma once

#include "core/diagrams/scanner.hpp"
#include "core/diagrams/sketch.hpp"

#include <map>
#include <tuple>
#include <unordered_map>

namespace tickfsm::diagrams {

/// Builds a sketch from the statements that both languages have. Texts come as markup.
class Sketcher {
public:
    /// How firmly a mention says where a state is. The first of the firmest decides.
    enum class Claim : std::uint8_t { None, Used, Declared };

    /// Of the statements that follow.
    void setPosition(Position position);
    [[nodiscard]] NodeId scope() const { return scopes_.back().node; }

    /// `none` if it has not been mentioned.
    [[nodiscard]] NodeId find(std::string_view id) const;
    NodeId mention(std::string_view id, Claim claim);
    /// As if it had been declared between that state's braces.
    NodeId mentionIn(NodeId parent, std::string_view id);
    /// The start, the end or a history of the open scope, or else of `owner` as a whole.
    NodeId pseudo(Node::Kind kind, NodeId owner = none);

    /// Any other stereotype is only a style.
    void mark(NodeId node, std::string_view stereotype);
    void entitle(NodeId node, std::string_view title);
    void describe(NodeId node, std::string_view description);
    void annotate(NodeId node, std::string_view note);
    void connect(NodeId from, NodeId to, std::string_view label);

    void open(NodeId node);
    void divide();
    void close();

    void warn(std::string message) { sketch_.warn(position_, std::move(message)); }
    void leaveOut(std::string_view text);
    [[nodiscard]] const Sketch& sketch() const { return sketch_; }
    Sketch finish();

private:
    struct Scope {
        NodeId node = top;
        std::uint32_t section = 0;
        Position opening{};
    };

    NodeId mentionIn(const Scope& scope, std::string_view id, Claim claim);
    void countText();

    Sketch sketch_;
    Position position_;
    std::vector<Scope> scopes_{Scope{}};
    std::unordered_map<std::string, std::pair<NodeId, Claim>> known_;
    std::map<std::tuple<NodeId, std::uint32_t, Node::Kind>, NodeId> pseudos_;
    std::size_t texts_ = 0;
};

} // namespace tickfsm::diagrams
