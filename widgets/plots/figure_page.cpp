#include "widgets/plots/figure_page.h"

#include "volery/engine/version.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace volery {

namespace {

constexpr double unitsPerInch = 96;
constexpr int pageMargin = 10;
constexpr double footerLine = 13;
constexpr double pngDotsPerInch = 384;

QSizeF sizeOf(const FigurePage& page)
{
    return page.sheet.area.size().toSizeF()
         + QSizeF(2 * pageMargin, double(page.footer.size()) * footerLine + 2.5 * pageMargin);
}

QString programName()
{
    return "Volery " + QString::fromUtf8(QByteArrayView(programVersion()));
}

void paint(const FigurePage& page, QPaintDevice& device, double dotsPerInch)
{
    const PlotSheet& sheet = page.sheet;
    sheet.paint(device, dotsPerInch / unitsPerInch, [&](QPainter& painter) {
        painter.fillRect(QRectF(QPointF(), sizeOf(page) * 1.01), Qt::white);
        QFont font = sheet.look.font;
        font.setPixelSize(9);
        painter.setFont(font);
        painter.setPen(sheet.look.quietText);
        QPointF start(pageMargin, sheet.area.height() + 1.5 * pageMargin);
        for (const QString& line : page.footer) {
            start.ry() += footerLine;
            painter.drawText(
                start, QFontMetricsF(font).elidedText(line, Qt::ElideLeft, sheet.area.width()));
        }
    });
}

} // namespace

FigurePage::FigurePage(const QSize& figureSize, QFont font)
{
    font.setPixelSize(13);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    sheet.area = {{pageMargin, pageMargin}, figureSize};
    sheet.look = PlotLook::forPaper(font);
}

QByteArray FigurePage::pdf() const
{
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter writer(&bytes);
    writer.setTitle(footer.value(0));
    writer.setCreator(programName());
    writer.setPageSize(
        QPageSize(sizeOf(*this) * 72 / unitsPerInch, QPageSize::Point, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    for (const auto& [name, text] : enclosures)
        writer.addFileAttachment(name.toLower() + ".toml", QByteArray::fromStdString(text),
                                 "text/plain");
    paint(*this, writer, writer.resolution());
    return bytes.data();
}

QByteArray FigurePage::png() const
{
    QImage image((sizeOf(*this) * pngDotsPerInch / unitsPerInch).toSize(), QImage::Format_RGB32);
    paint(*this, image, pngDotsPerInch);
    image.setDotsPerMeterX(qRound(pngDotsPerInch / 0.0254));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    image.setText("Title", footer.value(0));
    image.setText("Software", programName());
    image.setText("Seed", QString::number(seed));
    for (const auto& [name, text] : enclosures)
        image.setText(name, QString::fromStdString(text));
    QBuffer bytes;
    if (!image.save(&bytes, "PNG"))
        throw std::bad_alloc();
    return bytes.data();
}

} // namespace volery
