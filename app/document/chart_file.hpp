#pragma once

#include "app/document/document.hpp"

#include <QFileSystemWatcher>
#include <QString>
#include <QTimer>

namespace tickfsm::app {

/// Where a document's chart is kept: a file, one of the built-in examples, or nowhere yet.
/// If another program changes the file while the chart is unedited, the chart follows.
class ChartFile : public QObject {
    Q_OBJECT

public:
    /// What has happened to the file that the user needs to know, or to decide.
    struct Trouble {
        enum class Kind : std::uint8_t { None, Conflict, Unreadable, Missing };

        Kind kind = Kind::None;
        Diagnostic cause{};
    };

    explicit ChartFile(Document& document);

    struct Contents {
        QString path;
        QByteArray digest;
        model::Chart chart;
        bool isDiagram = false;
        Diagnostics warnings{};
    };

    /// A path that starts with `:` is built in.
    static Result<Contents> read(const QString& path);
    /// The same for each state diagram of a file that has several, unless the path names one or there are more than
    /// `most`. Each comes with the path that names it.
    static std::vector<std::pair<QString, Result<Contents>>> readEach(const QString& path, std::size_t most);
    /// A diagram becomes a chart that has no file yet, so that saving never replaces it.
    void open(const Contents& contents);
    void openBlank() { open({{}, {}, model::Chart::blank()}); }
    /// A chart that has no file, but goes by the name of one and finds its pictures beside that.
    void openBorrowed(const QString& namesake, const model::Chart& chart);
    /// As one more undo step, so that the view, the selection and the running machine carry on.
    Result<void> reload();
    /// On failure the file stays as it was, and the chart modified. In another folder, its pictures come along.
    Result<void> saveAs(const QString& path);
    /// Takes up work that was never saved. `digest` is that of the file that it began from.
    void restore(const QString& path, const QByteArray& digest, const model::Chart& chart);
    /// Leaves the chart as it is, to replace what is on disk when it is next saved.
    void keepOwnVersion();

    /// Empty for a new chart.
    [[nodiscard]] const QString& path() const { return path_; }
    [[nodiscard]] const QByteArray& digest() const { return digest_; }
    [[nodiscard]] bool isOnDisk() const { return !path_.isEmpty() && !path_.startsWith(':'); }
    /// The diagram's file, until the chart that came from it is saved.
    [[nodiscard]] const QString& importedFrom() const { return importedFrom_; }
    [[nodiscard]] QString fileName() const;
    /// That without its suffix.
    [[nodiscard]] QString stem() const;
    /// Whether another program has written the file since it was opened or saved.
    [[nodiscard]] bool changedOnDisk() const;
    [[nodiscard]] const Trouble& trouble() const { return trouble_; }

    /// Empty if the state has no picture.
    [[nodiscard]] QString pictureOf(const model::State& state) const;

signals:
    void pathChanged();
    void troubleChanged();

private:
    void import(const Contents& contents);
    void copyPicturesBeside(const QString& path) const;
    void setFile(const Contents& contents);
    void watch();
    void checkDisk();
    void setTrouble(Trouble trouble);

    Document* document_;
    QString path_;
    QString namesake_;
    QString importedFrom_;
    QByteArray digest_;
    std::optional<model::Chart> saved_;
    Trouble trouble_;
    QFileSystemWatcher watcher_;
    /// Lets the other program finish writing.
    QTimer settling_;
};

} // namespace tickfsm::app
