#pragma once

#include "core/diagrams/conventions.hpp"
#include "core/diagrams/names.hpp"
#include "core/diagrams/sketch.hpp"
#include "core/expr/typing.hpp"
#include "core/model/action_text.hpp"
#include "core/model/name_uses.hpp"

#include <unordered_set>

namespace tickfsm::diagrams {

/// Turns the parts of labels into what a chart can run. Code stays as it is, and the names in it get declared.
/// Anything else gets a name made of its words: an event, a query that the host answers, or a call to the host.
class Glossary {
public:
    /// It adds to the sketch's warnings.
    explicit Glossary(Sketch& sketch);

    /// Of the texts that follow.
    void setPosition(Position position) {
        position_ = position;
        parameters_.clear();
    }

    /// Until the position changes, the names of their parameters stand for the event's fields.
    std::string events(std::string_view trigger);
    std::string condition(std::string_view guard);
    std::vector<model::TypedAction> actions(std::string_view text);
    /// Whether it can stay as it is.
    bool admitsNumber(std::string_view expression, expr::Context::Place place);

    /// The texts that have been given names since this was last called.
    std::vector<std::string> takeProse() { return std::exchange(prose_, {}); }
    /// The variables and queries, in order of first use.
    [[nodiscard]] const std::vector<model::NameUse>& declarations() const { return declared_; }
    [[nodiscard]] const Conventions& conventions() const { return conventions_; }

private:
    /// With enumerators as strings, and parameters as fields.
    [[nodiscard]] std::string spelledOut(std::string_view code) const;
    void spellOut(std::vector<model::TypedAction>& actions) const;
    /// With `wanted` empty, any type will do. Gives the type, having declared the new names, or nothing.
    std::optional<std::string_view> admit(const expr::Syntax& syntax, std::string_view wanted,
                                          expr::Context::Place place);
    bool admits(std::string_view text, std::string_view wanted, expr::Context::Place place);
    bool admits(const model::TypedAction& action);
    bool admitsAssignment(std::string_view location, std::string_view value);
    void declare(const model::NameUse& use);
    /// Forgets all but the first so many names.
    void takeBack(std::size_t kept);
    std::string nameFor(std::string_view prose, model::NameKind kind);

    Sketch* sketch_;
    Conventions conventions_;
    Position position_;
    Names parameters_;
    model::Chart blank_ = model::Chart::blank();
    std::unordered_set<std::string_view> states_;
    std::vector<model::NameUse> declared_;
    std::unordered_map<std::string, std::size_t> placeOf_;
    std::map<std::pair<model::NameKind, std::string>, std::string> proseNames_;
    std::map<model::NameKind, UniqueNames> taken_;
    std::vector<std::string> prose_;
};

} // namespace tickfsm::diagrams
