#include "app/document/chart_file.hpp"

#include "app/document/qt_text.hpp"
#include "core/base/files.hpp"

#include <QCryptographicHash>
#include <QDir>
#include <QFile>
#include <QFileInfo>

namespace tickfsm::app {
namespace {

Result<std::string> read(const QString& path) {
    if (QFile builtIn(path); path.startsWith(':') && builtIn.open(QIODevice::ReadOnly)) {
        return builtIn.readAll().toStdString();
    }
    return readFile(toPath(path));
}

QByteArray digestOf(std::string_view bytes) {
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha1);
}

QString pictureName(const model::State& state) {
    return QDir::cleanPath(fromUtf8(state.element->value(model::fsmName("picture"))));
}

} // namespace

void ChartFile::openBlank() {
    setPath({}, {});
    document_->replace(model::Chart::blank());
}

Result<void> ChartFile::open(const QString& path) {
    return read(path).and_then([&](const std::string& bytes) {
        return model::Chart::parse(bytes).map([&](const model::Chart& chart) {
            setPath(QFileInfo(path).absoluteFilePath(), bytes);
            document_->replace(chart);
        });
    });
}

Result<void> ChartFile::saveAs(const QString& path) {
    return document_->chart().bytes().and_then([&](const std::string& bytes) {
        return writeFile(toPath(path), bytes).map([&] {
            copyPicturesBeside(path);
            document_->undoStack().setClean();
            setPath(QFileInfo(path).absoluteFilePath(), bytes);
        });
    });
}

QString ChartFile::fileName() const {
    return path_.isEmpty() ? "untitled.scxml" : QFileInfo(path_).fileName();
}

bool ChartFile::changedOnDisk() const {
    const Result<std::string> bytes = read(path_);
    return bytes ? digestOf(*bytes) != digest_ : QFileInfo::exists(path_);
}

QString ChartFile::pictureOf(const model::State& state) const {
    const QString name = pictureName(state);
    return name.isEmpty() ? name : QFileInfo(path_).dir().absoluteFilePath(name);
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
            read(original).and_then(
                [&](const std::string& bytes) { return writeFile(toPath(copy.filePath()), bytes); });
        }
    }
}

void ChartFile::setPath(const QString& path, std::string_view bytes) {
    path_ = path;
    digest_ = digestOf(bytes);
    emit pathChanged();
}

} // namespace tickfsm::app
