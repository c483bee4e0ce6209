#pragma once

#include <QObject>

namespace tickfsm::app {

/// Results that take work, and so are kept up with the chart only while somebody looks at them.
class OnDemand : public QObject {
    Q_OBJECT

public:
    void setWanted(bool isWanted) {
        isWanted_ = isWanted;
        runAgain();
    }
    /// Drops the results instead, unless they are wanted.
    virtual void runAgain() = 0;

signals:
    void changed();

protected:
    [[nodiscard]] bool isWanted() const { return isWanted_; }

private:
    bool isWanted_ = false;
};

} // namespace tickfsm::app
