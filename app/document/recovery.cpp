#include "app/document/recovery.hpp"

#include "app/document/qt_text.hpp"
#include "core/base/files.hpp"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

namespace tickfsm::app {
namespace {

/// From the first edit that the copy lacks, however many follow.
constexpr int delayMilliseconds = 500;

QDir folder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved"};
}

/// A copy is one line of JSON about the chart's file, and then the chart.
Result<void> writeCopy(const QString& copy, const QJsonObject& about, const model::Chart& chart) {
    return chart.bytes().and_then([&](const std::string& bytes) {
        return writeFile(toPath(copy),
                         QJsonDocument(about).toJson(QJsonDocument::Compact).toStdString() + '\n' + bytes);
    });
}

} // namespace

Recovery::Recovery(Document& document, const ChartFile& file)
    : document_(&document), file_(&file),
      path_(folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".unsaved")), lock_(path_ + ".lock") {
    delay_.setSingleShot(true);
    const auto soon = [this] {
        if (!delay_.isActive()) {
            delay_.start(document_->undoStack().isClean() ? 0 : delayMilliseconds);
        }
    };
    connect(&delay_, &QTimer::timeout, this, &Recovery::write);
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, soon);
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, soon);
}

Recovery::~Recovery() {
    writing_.wait();
    QFile::remove(path_);
}

bool Recovery::flush() {
    write();
    writing_.wait();
    return !hasFailed_;
}

void Recovery::write() {
    const bool isSaved = document_->undoStack().isClean();
    if (!isSaved && !lock_.isLocked() && folder().mkpath(".")) {
        // What is unsaved is for its author alone to read.
        QFile::setPermissions(folder().path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        lock_.tryLock();
    }
    const QJsonObject about{{"path", file_->path()}, {"digest", QString::fromLatin1(file_->digest().toHex())}};
    writing_.start(false, [this, isSaved, about, copy = path_, chart = document_->chart()](const Job::Progress&) {
        if (isSaved) {
            QFile::remove(copy);
        }
        return [this, written = isSaved ? Result<void>{} : writeCopy(copy, about, chart)] {
            if (!std::exchange(hasFailed_, !written) && hasFailed_) {
                emit document_->noted(tr("No copy is being kept in case of a crash, so save often: %1")
                                          .arg(oneLine(written.error().message)));
            }
        };
    });
}

std::vector<LostWork> findLostWork() {
    std::vector<LostWork> found;
    for (const QFileInfo& copy : folder().entryInfoList({"*.unsaved"}, QDir::Files, QDir::Time)) {
        auto lock = std::make_unique<QLockFile>(copy.filePath() + ".lock");
        lock->setStaleLockTime(0); // It is stale only once its process is gone.
        const Result<std::string> bytes = lock->tryLock() ? readFile(toPath(copy.filePath())) : failure("it is in use");
        const std::size_t lineEnd = bytes ? bytes->find('\n') : std::string::npos;
        if (const auto chart = lineEnd != std::string::npos ? model::Chart::parse(bytes->substr(lineEnd + 1))
                                                            : failure("it is empty")) {
            const QJsonDocument about = QJsonDocument::fromJson(QByteArray::fromStdString(bytes->substr(0, lineEnd)));
            found.push_back({about["path"].toString(), QByteArray::fromHex(about["digest"].toString().toLatin1()),
                             *chart, copy.lastModified(), copy.filePath(), std::move(lock)});
        }
    }
    return found;
}

} // namespace tickfsm::app
