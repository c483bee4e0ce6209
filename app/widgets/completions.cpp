#include "app/widgets/completions.hpp"

#include "app/document/qt_text.hpp"
#include "core/expr/label.hpp"

#include <QRegularExpression>

namespace tickfsm::app {
namespace {

using model::NameKind;
using Text = Property::Text;

constexpr qsizetype mostChoices = 8;

/// Which part of a label the text ends in.
Text partOfLabel(const std::string& text) {
    const std::size_t start = expr::findOutsideBrackets(text, "[/");
    if (start == std::string::npos) {
        return text.find('(') != std::string::npos ? Text::Expression : Text::Events;
    }
    const bool isInCondition =
        text[start] == '[' && expr::findOutsideBrackets(text.substr(start + 1), "]") == std::string::npos;
    return isInCondition ? Text::Expression : Text::Actions;
}

bool endsWith(const QString& text, const char* pattern) {
    return text.contains(QRegularExpression(QString("(%1)$").arg(pattern)));
}

} // namespace

Completions::Completions(const model::Structure& structure) {
    for (const model::State& state : structure.states()) {
        states_ << oneLine(state.name);
    }
    for (const auto& [kind, name, element] : model::declarationsOf(structure.chart())) {
        const bool isCalled = kind == NameKind::Query || kind == NameKind::Call;
        names_.at(static_cast<std::size_t>(kind)) << oneLine(name) + (isCalled ? "()" : "");
        for (const xml::Element* field : element != nullptr ? structure.chart().children(*element, model::Tag::Field)
                                                            : std::vector<const xml::Element*>{}) {
            fields_ << "_event.data." + oneLine(field->value({"name"}));
        }
    }
    fields_.removeDuplicates();
}

Completions::Offer Completions::after(const QString& beforeCursor, Text text) const {
    qsizetype start = beforeCursor.size();
    while (start > 0 &&
           (beforeCursor[start - 1].isLetterOrNumber() || QStringLiteral("_.$").contains(beforeCursor[start - 1]))) {
        --start;
    }
    const QString word = beforeCursor.mid(start);
    Offer offer{word.size()};
    for (const QString& name : word.isEmpty() ? QStringList() : namesAfter(beforeCursor.left(start), text)) {
        if (name.startsWith(word, Qt::CaseInsensitive) && name != word && offer.choices.size() < mostChoices) {
            offer.choices << name;
        }
    }
    return offer;
}

QStringList Completions::namesAfter(const QString& beforeWord, Text text) const {
    const auto& [variables, queries, events, calls] = names_;
    const bool isLabel = text == Text::Label;
    text = isLabel ? partOfLabel(beforeWord.toStdString()) : text;
    if (text == Text::States || endsWith(beforeWord, R"(\bIn\s*\(\s*['"])")) {
        return states_;
    }
    if (text == Text::Events || (text == Text::Actions && endsWith(beforeWord, R"(\b(send|raise)\s+)"))) {
        return events + QStringList{fromUtf8(model::tickEvent)} +
               (isLabel && text == Text::Events ? QStringList{"after "} : QStringList{});
    }
    if (text == Text::Types) {
        return {"bool", "int", "float", "double", "string"};
    }
    if (text == Text::Prose || beforeWord.count('\'') % 2 == 1) {
        return {};
    }
    if (text == Text::Actions && endsWith(beforeWord, R"((^|^[^/]*/|[;{}])\s*)")) {
        return calls + variables + QStringList{"send ", "raise ", "cancel ", "log ", "if ("};
    }
    return variables + queries + fields_ + QStringList{"true",       "false",       "In('",         "elapsed()",
                                                       "dt()",       "_event.name", "Math.abs(",    "Math.min(",
                                                       "Math.max(",  "Math.floor(", "Math.ceil(",   "Math.round(",
                                                       "Math.sqrt(", "Math.pow(",   "Math.random()"};
}

} // namespace tickfsm::app
