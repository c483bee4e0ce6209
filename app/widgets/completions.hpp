#pragma once

#include "app/document/property.hpp"

#include <QStringList>

#include <array>

namespace tickfsm::app {

/// The names of one version of a chart, as they complete what is being typed.
class Completions {
public:
    explicit Completions(const model::Structure& structure);

    struct Offer {
        /// How much of the text before the cursor a choice replaces.
        qsizetype typed = 0;
        QStringList choices{};
    };

    [[nodiscard]] Offer after(const QString& beforeCursor, Property::Text text) const;

private:
    [[nodiscard]] QStringList namesAfter(const QString& beforeWord, Property::Text text) const;

    QStringList states_;
    QStringList fields_;
    /// By `NameKind`.
    std::array<QStringList, 4> names_;
};

} // namespace tickfsm::app
