#pragma once

#include "core/live/connection.hpp"

#include <QObject>
#include <QTimer>

namespace tickfsm::app {

/// The user's running programs. It is connected only to those that somebody wants, as each takes one window at a time.
class Programs : public QObject {
    Q_OBJECT

public:
    Programs();

    /// With an empty path, all that there are. It lasts until `forget`, or the end of `who`.
    void want(const QObject& who, const std::string& path = {});
    void forget(const QObject& who);

    /// By their sockets.
    [[nodiscard]] const std::map<std::string, std::unique_ptr<live::Connection>>& all() const { return connections_; }
    /// Null unless it is open.
    [[nodiscard]] live::Connection* open(const std::string& path) const;

signals:
    void received(const std::string& path, const tickfsm::live::Message& message);
    /// After each round of `received`.
    void polled();
    /// A program or a machine has come or gone.
    void changed();

private:
    void poll();
    void look();

    std::map<const QObject*, std::string> wishes_;
    std::map<std::string, std::unique_ptr<live::Connection>> connections_;
    QTimer timer_;
    int untilLooking_ = 0;
};

} // namespace tickfsm::app
