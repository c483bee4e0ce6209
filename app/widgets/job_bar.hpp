#pragma once

#include "app/document/job.hpp"

#include <QFrame>

#include <chrono>

namespace tickfsm::app {

/// How far some long work has got, and the button that stops it.
class JobBar : public QFrame {
public:
    /// `doing` is "Laying out", and `name` is "layout". Work that is over within the `patience` does not show it.
    JobBar(Job& job, const QString& doing, const QString& name, QWidget* parent,
           std::chrono::milliseconds patience = {});
};

} // namespace tickfsm::app
