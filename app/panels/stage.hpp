#pragma once

#include "app/debugger/session.hpp"
#include "app/panels/picture.hpp"

#include <QWidget>

namespace tickfsm::app {

/// The pictures of the active states.
class Stage : public QWidget {
public:
    explicit Stage(Session& session);

    [[nodiscard]] QSize sizeHint() const override { return {300, 220}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* /*event*/) override { advance(); }

private:
    /// The active states, as they are shown.
    struct Cast {
        QString name;
        QStringList paths;
        std::vector<Picture> pictures;
    };

    void fitHeight();
    void followState();
    void advance();
    /// As one image, so that its overlapping parts fade together.
    [[nodiscard]] QImage render(const Cast& cast, int frame) const;

    Session* session_;
    Cast shown_;
    Cast fading_;
    double shownAt_ = 0;
    double lastInputAt_ = 0;
    double fadedIn_ = 1;
    int frame_ = 0;
};

} // namespace tickfsm::app
