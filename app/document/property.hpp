// The things about a chart that are read and typed as text, on the canvas, in forms and in tables alike.
#pragma once

#include "core/model/declarations.hpp"

#include <QString>

#include <functional>

namespace tickfsm::app {

/// Its functions depend on their arguments alone, so that another thread can try a text out.
struct Property {
    /// What kind of text it is, which decides the font and the names that complete.
    enum class Text : std::uint8_t { Prose, Value, Label, Events, Actions, Expression, States, Types };

    /// For undo, as in "Change label".
    QString name{};
    Text text = Text::Prose;
    /// The state or transition on which its problems are marked.
    Key subject = Key::None;
    std::function<std::string(const model::Structure&)> read{};
    /// Empty if it cannot be changed.
    std::function<Result<model::Chart>(const model::Structure&, const std::string&)> write{};
};

/// The chart with the text, and with the names that are new in it declared.
Result<model::Declared> withText(const model::Structure& structure, const Property& property, const std::string& text);

namespace property {

/// A state's name, a transition's label or a note's text.
Property mainText(const model::Structure& structure, Key element);
Property attribute(const QString& name, Property::Text text, Key element, const xml::NameView& attribute);

Property blockActions(Key state, model::Tag block);
Property initials(Key parent);
Property initialActions(Key parent);

enum class LabelPart : std::uint8_t { Events, After, Condition, Actions };
Property labelPart(Key transition, LabelPart part);
Property source(Key transition);
Property targets(Key transition);

Property ruleActions(Key rule);
Property invariants();

Property declaredName(const model::Declaration& declaration);
/// A variable's or a query's type, or an event's fields.
Property declaredType(const model::Declaration& declaration);
Property declaredValue(const model::Declaration& declaration);

} // namespace property
} // namespace tickfsm::app
