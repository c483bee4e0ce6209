#include "app/document/chart_file.hpp"

#include "app/document/qt_text.hpp"
#include "core/base/files.hpp"
#include "core/diagrams/import.hpp"

#include <QCryptographicHash>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>

namespace tickfsm::app {
namespace {

Result<std::string> bytesOf(const QString& path) {
    if (QFile builtIn(path); path.startsWith(':') && builtIn.open(QIODevice::ReadOnly)) {
        return builtIn.readAll().toStdString();
    }
    return readFile(toPath(path));
}

QByteArray digestOf(std::string_view bytes) {
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha1);
}

/// In the window, lines are those of the SCXML that saving writes.
ChartFile::Contents contentsOf(const QString& path, const diagrams::Imported& imported) {
    return {QFileInfo(path).absoluteFilePath(), {}, imported.chart.withOrigins(nullptr), true, imported.warnings};
}

/// `figure_ai` for FigureAI.
QString stemFor(const model::Chart& chart) {
    static const QRegularExpression breaks(R"((?<=[\p{Ll}\d])(?=\p{Lu})|[^\p{L}\p{M}\d]+)");
    constexpr qsizetype longest = 60;
    const QString name = fromUtf8(chart.root().value({"name"})).left(longest);
    const QString stem = name.split(breaks, Qt::SkipEmptyParts).join('_').toLower();
    return stem.isEmpty() ? "untitled" : stem;
}

QString pictureName(const model::State& state) {
    return QDir::cleanPath(fromUtf8(state.element->value(model::fsmName("picture"))));
}

} // namespace

ChartFile::ChartFile(Document& document) : document_(&document) {
    settling_.setSingleShot(true);
    settling_.setInterval(100);
    const auto soon = [this] {
        if (!settling_.isActive()) {
            settling_.start();
        }
    };
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, soon);
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this, soon] {
        if (!watcher_.files().contains(path_)) { // Otherwise it is about some other file.
            soon();
        }
    });
    connect(&settling_, &QTimer::timeout, this, &ChartFile::checkDisk);
}

Result<ChartFile::Contents> ChartFile::read(const QString& path) {
    if (diagrams::ChartPath(toPath(path)).source) {
        return diagrams::readChartFile(toPath(path)).map(std::bind_front(contentsOf, path));
    }
    return bytesOf(path).and_then([&](const std::string& bytes) {
        return model::Chart::parse(bytes).map([&](const model::Chart& chart) {
            return Contents{QFileInfo(path).absoluteFilePath(), digestOf(bytes), chart};
        });
    });
}

std::vector<std::pair<QString, Result<ChartFile::Contents>>> ChartFile::readEach(const QString& path,
                                                                                 std::size_t most) {
    const diagrams::ChartPath named(toPath(path));
    if (!named.source || named.number > 0) {
        return {{path, read(path)}};
    }
    const auto all = readFile(named.file).and_then([&](const std::string& bytes) {
        return diagrams::importEachDiagram(bytes, *named.source, most);
    });
    if (!all) {
        return {{path, tl::make_unexpected(all.error())}};
    }
    std::vector<std::pair<QString, Result<Contents>>> each;
    for (const Result<diagrams::Imported>& imported : *all) {
        const QString name = each.empty() ? path : path + QString("#%1").arg(each.size() + 1);
        each.emplace_back(name, imported.map(std::bind_front(contentsOf, name)));
    }
    return each;
}

void ChartFile::openBorrowed(const QString& namesake, const model::Chart& chart) {
    namesake_ = namesake;
    importedFrom_.clear();
    setFile({{}, {}, chart});
    document_->replace(chart);
}

void ChartFile::open(const Contents& contents) {
    if (contents.isDiagram) {
        import(contents);
        return;
    }
    namesake_.clear();
    importedFrom_.clear();
    setFile(contents);
    document_->replace(contents.chart);
}

void ChartFile::import(const Contents& contents) {
    const diagrams::ChartPath named(toPath(contents.path));
    const QFileInfo source(fromUtf8(toUtf8(named.file)));
    const QString number = named.number > 1 ? QString("_%1").arg(named.number) : QString();
    openBorrowed(source.dir().filePath(source.completeBaseName() + number + ".scxml"), contents.chart);
    importedFrom_ = source.filePath();
    emit document_->imported(source.fileName(), contents.warnings);
}

Result<void> ChartFile::reload() {
    return read(path_).and_then([this](Contents contents) -> Result<void> {
        contents.chart = contents.chart.following(document_->chart());
        if (!document_->edit(tr("Reload"), [&](const model::Structure&) { return contents.chart; })) {
            return failure("this tab shows a real program: choose Detach or Simulate from here first");
        }
        document_->undoStack().setClean();
        setFile(contents);
        return {};
    });
}

Result<void> ChartFile::saveAs(const QString& path) {
    if (diagrams::ChartPath(toPath(path)).source ||
        (!importedFrom_.isEmpty() && QFileInfo(path) == QFileInfo(importedFrom_))) {
        return failure("a chart is saved as SCXML: end the name in .scxml, or use File > Export a diagram");
    }
    return document_->chart().bytesThatOpen().and_then([&](const std::string& bytes) {
        return writeFile(toPath(path), bytes).map([&] {
            copyPicturesBeside(path);
            document_->undoStack().setClean();
            importedFrom_.clear();
            setFile({QFileInfo(path).absoluteFilePath(), digestOf(bytes), document_->chart()});
        });
    });
}

void ChartFile::restore(const QString& path, const QByteArray& digest, const model::Chart& chart) {
    open(read(path).value_or(Contents{path, {}, model::Chart::blank()}));
    document_->edit(tr("Recover"), [&](const model::Structure& now) { return chart.following(now.chart()); });
    digest_ = digest;
    checkDisk();
}

void ChartFile::keepOwnVersion() {
    digest_ = bytesOf(path_).map(digestOf).value_or(digest_);
    saved_.reset();
    document_->undoStack().resetClean();
    setTrouble({});
}

QString ChartFile::fileName() const {
    const QString& known = path_.isEmpty() ? namesake_ : path_;
    return known.isEmpty() ? stemFor(document_->chart()) + ".scxml" : QFileInfo(known).fileName();
}

QString ChartFile::stem() const {
    return QFileInfo(fileName()).completeBaseName();
}

bool ChartFile::changedOnDisk() const {
    const Result<std::string> bytes = bytesOf(path_);
    return bytes ? digestOf(*bytes) != digest_ : QFileInfo::exists(path_);
}

QString ChartFile::pictureOf(const model::State& state) const {
    const QString name = pictureName(state);
    return name.isEmpty() ? name : QFileInfo(path_.isEmpty() ? namesake_ : path_).dir().absoluteFilePath(name);
}

void ChartFile::copyPicturesBeside(const QString& path) const {
    for (const model::State& state : document_->structure().states()) {
        const QString name = pictureName(state);
        if (name.isEmpty() || QDir::isAbsolutePath(name) || name.startsWith("../")) {
            continue;
        }
        // A picture that cannot be copied is still where it was, and the Stage says that it is missing.
        const QFileInfo copy(QFileInfo(path).dir(), name);
        if (const QString original = pictureOf(state); !copy.exists() && QFileInfo(original).isFile()) {
            QDir().mkpath(copy.path());
            bytesOf(original).and_then(
                [&](const std::string& bytes) { return writeFile(toPath(copy.filePath()), bytes); });
        }
    }
}

void ChartFile::setFile(const Contents& contents) {
    path_ = contents.path;
    digest_ = contents.digest;
    saved_ = contents.chart;
    watch();
    setTrouble({});
    emit pathChanged();
}

/// A file that is replaced is no longer watched, so this is done again each time. The folder tells of its return.
void ChartFile::watch() {
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.empty()) {
        watcher_.removePaths(watched);
    }
    for (const QString& path : {path_, QFileInfo(path_).path()}) {
        if (isOnDisk() && QFileInfo::exists(path)) {
            watcher_.addPath(path);
        }
    }
}

void ChartFile::checkDisk() {
    using enum Trouble::Kind;
    if (!isOnDisk()) {
        return;
    }
    watch();
    const bool isUnedited = saved_ == document_->chart();
    if (!QFileInfo::exists(path_)) {
        document_->undoStack().resetClean(); // This is now the only copy.
        setTrouble({Missing});
    } else if (!changedOnDisk()) {
        if (isUnedited) {
            document_->undoStack().setClean();
        }
        setTrouble({});
    } else if (!isUnedited) {
        setTrouble({Conflict});
    } else if (const Result<void> reloaded = reload()) {
        emit document_->noted(tr("Another program has changed %1, so it was reloaded.").arg(fileName()));
    } else {
        setTrouble({Unreadable, reloaded.error()});
    }
}

void ChartFile::setTrouble(Trouble trouble) {
    trouble_ = std::move(trouble);
    emit troubleChanged();
}

} // namespace tickfsm::app
