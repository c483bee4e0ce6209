#include "app/panels/stage.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/theme.hpp"

#include <QFileInfo>
#include <QPainter>

#include <cmath>
#include <ranges>
#include <set>

namespace tickfsm::app {
namespace {

constexpr double fadeDuration = 220;
constexpr double frameDuration = 1000.0 / 12;
/// A paused machine soon stops moving, and then uses no processor time.
constexpr double movesOnFor = 4000;
constexpr std::size_t mostShown = 4;
constexpr QMargins margins{12, 2, 12, 10};

/// On up to three lines, in place of the hint.
void paintLongName(QPainter& painter, const QRect& area, const QString& name) {
    QTextOption centred(Qt::AlignCenter);
    centred.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    painter.setFont(textFont(14, QFont::DemiBold));
    painter.drawText(area, painter.fontMetrics().elidedText(name, Qt::ElideMiddle, 2 * area.width()), centred);
}

} // namespace

Stage::Stage(Session& session) : session_(&session) {
    connect(&session.document, &Document::compiled, this, &Stage::fitHeight);
    connect(&session.playback, &Playback::changed, this, &Stage::followState);
    connect(&session.file, &ChartFile::pathChanged, this, [this] {
        shown_ = fading_ = {};
        followState();
    });
    connect(session.clock, &Clock::frame, this, &Stage::advance);
    connect(&session.run, &Run::stepped, this, [this] { lastInputAt_ = session_->clock->now(); });
    fitHeight();
    followState();
}

/// A chart without pictures leaves the room to the other panels.
void Stage::fitHeight() {
    const auto hasPicture = [](const model::State& state) {
        return state.element->find(model::fsmName("picture")) != nullptr;
    };
    const bool hasPictures = std::ranges::any_of(session_->document.structure().states(), hasPicture);
    setMinimumHeight(hasPictures ? 170 : 80);
    setMaximumHeight(hasPictures ? QWIDGETSIZE_MAX : minimumHeight());
}

void Stage::followState() {
    const model::Structure& structure = session_->document.structure();
    // Each active leaf shows its own picture, or else its nearest ancestor's.
    std::set<StateId> leaves;
    for (const Key key : session_->playback.shownStates()) {
        if (const StateId state = structure.stateOf(key); state != none && structure.states()[state].isLeaf()) {
            leaves.insert(state);
        }
    }
    QStringList names;
    QStringList paths;
    for (StateId state : leaves | std::views::take(mostShown)) {
        names << oneLine(structure.nameOf(state));
        while (structure.states()[state].parent != none &&
               session_->file.pictureOf(structure.states()[state]).isEmpty()) {
            state = structure.states()[state].parent;
        }
        paths << session_->file.pictureOf(structure.states()[state]);
    }
    if (leaves.size() > mostShown) {
        names << tr("and %1 more").arg(leaves.size() - mostShown);
    }
    paths.removeAll(QString());
    paths.removeDuplicates();
    if (const QString name = names.join(", "); name != shown_.name || paths != shown_.paths) {
        // Going back and forth between two states reads no file.
        Cast next{name, paths,
                  paths == fading_.paths ? fading_.pictures : std::vector<Picture>(paths.begin(), paths.end())};
        fading_ = std::exchange(shown_, std::move(next));
        shownAt_ = session_->clock->now();
        setAccessibleName(tr("Stage: %1").arg(name));
        update();
    }
    advance();
}

void Stage::advance() {
    const double now = session_->clock->now();
    const bool isAnimated = session_->playback.isAnimated() && isVisible();
    const bool isRushing = session_->transport.isPlaying() && session_->transport.speed() > 2;
    const double fadedIn =
        isAnimated && !isRushing && !fading_.name.isEmpty() ? std::min((now - shownAt_) / fadeDuration, 1.0) : 1;
    int frames = 1;
    for (const Picture& picture : shown_.pictures) {
        frames = std::max(frames, picture.frameCount());
    }
    // It comes to rest on its first frame.
    const bool moves = isAnimated && frames > 1 && (now - lastInputAt_ < movesOnFor || frame_ != 0);
    const int frame = moves ? static_cast<int>(std::fmod((now - shownAt_) / frameDuration, frames)) : 0;
    if (frame != frame_ || fadedIn != fadedIn_) {
        frame_ = frame;
        fadedIn_ = fadedIn;
        update();
    }
    if (moves || fadedIn < 1) {
        session_->clock->requestFrame();
    }
}

void Stage::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().border);
    painter.setBrush(theme().surface);
    painter.drawRoundedRect(QRectF(rect().marginsRemoved(margins)).adjusted(0.5, 0.5, -0.5, -0.5), 10, 10);
    if (fadedIn_ < 1) {
        painter.drawImage(0, 0, render(fading_, 0));
        painter.setOpacity(fadedIn_);
    }
    painter.drawImage(0, 0, render(shown_, frame_));
}

QImage Stage::render(const Cast& cast, int frame) const {
    QImage image(size() * devicePixelRatio(), QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(devicePixelRatio());
    image.fill(Qt::transparent);
    QPainter painter(&image);
    const QRect area = rect().marginsRemoved(margins).adjusted(6, 6, -6, -6);
    painter.fillRect(area, theme().surface);
    const auto unread = std::ranges::find_if_not(cast.pictures, &Picture::isValid);
    if (!cast.pictures.empty() && unread == cast.pictures.end()) {
        QRectF part(area.topLeft(), QSizeF(area.width() / static_cast<double>(cast.pictures.size()), area.height()));
        for (const Picture& picture : cast.pictures) {
            picture.paint(painter, part, frame);
            part.translate(part.width(), 0);
        }
    } else if (!cast.name.isEmpty()) {
        const QRect above(area.topLeft(), QSize(area.width(), area.height() / 2));
        painter.setPen(theme().accent);
        painter.setFont(textFont(22, QFont::DemiBold));
        if (cast.pictures.empty() && painter.fontMetrics().horizontalAdvance(cast.name) > area.width()) {
            paintLongName(painter, area, cast.name);
            return image;
        }
        painter.drawText(above, Qt::AlignHCenter | Qt::AlignBottom,
                         painter.fontMetrics().elidedText(cast.name, Qt::ElideRight, area.width()));
        painter.setPen(cast.pictures.empty() ? theme().muted : theme().reject);
        painter.setFont(textFont(12));
        painter.drawText(above.translated(0, above.height() + 4), Qt::AlignHCenter | Qt::TextWordWrap,
                         cast.pictures.empty()
                             ? tr("Give a state a picture in the Inspector.")
                             : tr("Cannot read %1 beside the chart.").arg(QFileInfo(unread->path()).fileName()));
    }
    return image;
}

} // namespace tickfsm::app
