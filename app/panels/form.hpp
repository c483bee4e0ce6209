#pragma once

#include "app/document/document.hpp"
#include "app/widgets/field.hpp"

#include <QWidget>

#include <functional>
#include <vector>

class QFormLayout;

namespace tickfsm::app {

/// Labelled rows, each of which shows one thing about the chart and edits it.
class Form : public QWidget {
public:
    using Read = std::function<std::string()>;
    /// The edit that a typed text stands for, or what is wrong with it.
    using Parse = std::function<Result<Document::Edit>(const std::string& text)>;

    explicit Form(Document& document);

    Field* addField(const QString& label, const QString& example, Read read, Parse parse);
    /// A field for calls, in the font of code.
    void addCalls(const QString& label, std::function<expr::Calls()> read,
                  std::function<model::Chart(const model::Structure&, const expr::Calls&)> write);
    void addRow(const QString& label, QWidget* widget, std::function<void()> refresh);

    /// Only while the rows have something to read.
    void refresh() const;

private:
    Document* document_;
    QFormLayout* layout_;
    std::vector<std::function<void()>> refreshers_;
};

} // namespace tickfsm::app
