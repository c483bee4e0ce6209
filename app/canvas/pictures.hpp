// A diagram as a picture: at rest, in the colours of the theme, and with every label whatever its size.
#pragma once

#include "app/canvas/diagram.hpp"

#include <QImage>

namespace tickfsm::app {

/// Around these boxes and the edges between them, or with none around everything.
QRectF areaOf(const Diagram& diagram, const std::vector<BoxId>& boxes = {});

/// At twice the size on screen, or as much less as a large one needs.
QImage imageOf(const Diagram& diagram, const QRectF& area);

/// Fails unless it ends in `.png`, `.svg` or `.pdf`.
Result<void> checkPictureName(const QString& path);
Result<void> savePicture(const Diagram& diagram, const QString& path);

} // namespace tickfsm::app
