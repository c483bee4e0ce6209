#pragma once

#include "app/document/document.hpp"

#include <QString>

namespace tickfsm::app {

/// Where a document's chart is kept: a file, one of the built-in examples, or nowhere yet.
class ChartFile : public QObject {
    Q_OBJECT

public:
    explicit ChartFile(Document& document) : document_(&document) {}

    void openBlank();
    /// On failure the open chart stays. A path that starts with `:` is built in.
    Result<void> open(const QString& path);
    /// On failure the file stays as it was, and the chart modified. In another folder, its pictures come along.
    Result<void> saveAs(const QString& path);

    /// Empty for a new chart.
    [[nodiscard]] const QString& path() const { return path_; }
    [[nodiscard]] bool isOnDisk() const { return !path_.isEmpty() && !path_.startsWith(':'); }
    [[nodiscard]] QString fileName() const;
    /// Whether another program has written the file since it was opened or saved.
    [[nodiscard]] bool changedOnDisk() const;

    /// Empty if the state has no picture.
    [[nodiscard]] QString pictureOf(const model::State& state) const;

signals:
    void pathChanged();

private:
    void copyPicturesBeside(const QString& path) const;
    void setPath(const QString& path, std::string_view bytes);

    Document* document_;
    QString path_;
    QByteArray digest_;
};

} // namespace tickfsm::app
