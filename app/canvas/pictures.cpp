#include "app/canvas/pictures.hpp"

#include "app/canvas/arranging.hpp"
#include "app/canvas/diagram_painter.hpp"
#include "app/document/qt_text.hpp"
#include "app/widgets/theme.hpp"
#include "core/base/files.hpp"

#include <QBuffer>
#include <QFileInfo>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <cmath>

namespace tickfsm::app {
namespace {

constexpr double margin = 24;
constexpr double longestImageSide = 16'384;
constexpr double mostImagePixels = 48e6;
/// 200 inches, which is as much as PDF readers show.
constexpr double longestPageSide = 14'400;
constexpr int pointsPerInch = 72;

/// Fills the device with the area.
void paint(QPaintDevice& device, const Diagram& diagram, const QRectF& area) {
    QPainter painter(&device);
    painter.setWindow(area.toAlignedRect());
    painter.fillRect(area.toAlignedRect(), theme().canvas);
    DiagramPainter(painter, diagram, Camera()).whole(area);
}

void writeSvg(QIODevice& out, const Diagram& diagram, const QRectF& area) {
    QSvgGenerator svg;
    svg.setOutputDevice(&out);
    svg.setResolution(96);
    svg.setSize(area.toAlignedRect().size());
    svg.setViewBox(QRect({}, svg.size()));
    svg.setTitle("State machine");
    svg.setDescription("Drawn with TickFSM");
    paint(svg, diagram, area);
}

void writePdf(QIODevice& out, const Diagram& diagram, const QRectF& area) {
    const double scale = std::min(0.75, longestPageSide / std::max(area.width(), area.height()));
    QPdfWriter pdf(&out);
    pdf.setCreator("TickFSM");
    pdf.setResolution(pointsPerInch);
    pdf.setPageLayout(
        {QPageSize((area.size() * scale).toSize(), {}, QPageSize::ExactMatch), QPageLayout::Portrait, {}});
    paint(pdf, diagram, area);
}

} // namespace

QRectF areaOf(const Diagram& diagram, const std::vector<BoxId>& boxes) {
    const QRectF held = boundsOf(diagram, boxes);
    QRectF area = boxes.empty() ? diagram.bounds() : held.adjusted(-metrics::markerLength, 0, 0, 0);
    for (const Edge& edge : diagram.edges) {
        if (held.contains(diagram.nodes[edge.from].rect) && held.contains(diagram.nodes[edge.to].rect)) {
            area |= edge.bounds;
        }
    }
    return grown(area, margin);
}

QImage imageOf(const Diagram& diagram, const QRectF& area) {
    const double scale = std::min({2.0, longestImageSide / std::max(area.width(), area.height()),
                                   std::sqrt(mostImagePixels / (area.width() * area.height()))});
    QImage image((area.toAlignedRect().size() * scale).expandedTo({1, 1}), QImage::Format_RGB32);
    paint(image, diagram, area);
    return image;
}

Result<void> checkPictureName(const QString& path) {
    const bool isKnown = QStringList{"png", "svg", "pdf"}.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
    return isKnown ? Result<void>{} : failure("the name must end in .png, .svg or .pdf");
}

Result<void> savePicture(const Diagram& diagram, const QString& path) {
    return checkPictureName(path).and_then([&] {
        QBuffer bytes;
        bytes.open(QIODevice::WriteOnly);
        if (const QString format = QFileInfo(path).suffix().toLower(); format == "png") {
            imageOf(diagram, areaOf(diagram)).save(&bytes, "PNG");
        } else {
            (format == "svg" ? writeSvg : writePdf)(bytes, diagram, areaOf(diagram));
        }
        return writeFile(toPath(path), {bytes.data().constData(), static_cast<std::size_t>(bytes.size())});
    });
}

} // namespace tickfsm::app
