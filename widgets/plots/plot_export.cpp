#include "widgets/plots/plot_export.h"

#include "volery/engine/version.h"
#include "volery/io/outputs.h"
#include "volery/io/plot_tables.h"
#include "volery/run/provenance.h"
#include "volery/scenario/error.h"
#include "volery/scenario/spelling.h"
#include "widgets/film/plot_sheet.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

#include <fmt/core.h>

namespace volery {

namespace {

namespace fs = std::filesystem;

/// Lengths are in 96ths of an inch, so that a plot is 130 mm wide, with 10-point lettering.
constexpr double unitsPerInch = 96;
constexpr QSizeF cellSize{470, 310};
constexpr QSizeF widestCell{720, 210};
constexpr double margin = 10;
constexpr double footerLine = 13;
constexpr double pngDotsPerInch = 384;

/// A white page with the plots, and under them where each run came from.
class Page {
public:
    Page(PlotExport& plots, PlotRequest request)
        : export_(plots)
        , request_(std::move(request))
        , summary_(QString::fromStdString(runSummary(plots.present.run)))
        , footer_{summary_}
    {
        for (const PlottedRun& pinned : plots.pinned)
            footer_ << QString::fromStdString(pinned.name + ": " + pinned.origin).simplified();

        // Plots against time alone are stacked, since they share an axis.
        const int count = int(plots.plots.size());
        const bool isStack
            = count > 1 && count <= 5 && std::ranges::all_of(plots.plots, [](const Plotter& plot) {
                  return plot.design().kind == Diagram::Kind::OverTime;
              });
        columns_ = isStack ? 1 : count == 3 ? 3 : int(std::ceil(std::sqrt(count)));
        const int rows = (count + columns_ - 1) / columns_;
        const QSizeF cell = isStack ? widestCell : cellSize;
        area_ = {margin, margin, columns_ * cell.width(), rows * cell.height()};
        size_ = {area_.right() + margin,
                 area_.bottom() + double(footer_.size()) * footerLine + 1.5 * margin};
    }

    QByteArray pdf(const std::string& scenario) const
    {
        QBuffer bytes;
        bytes.open(QIODevice::WriteOnly);
        QPdfWriter writer(&bytes);
        writer.setTitle(summary_);
        writer.setCreator(QString::fromStdString(fmt::format("Volery {}", programVersion())));
        writer.setPageSize(
            QPageSize(size_ * 72 / unitsPerInch, QPageSize::Point, {}, QPageSize::ExactMatch));
        writer.setPageMargins({});
        writer.addFileAttachment("scenario.toml", QByteArray::fromStdString(scenario),
                                 "text/plain");
        paint(writer, writer.resolution());
        return bytes.data();
    }

    QByteArray png(const std::string& scenario) const
    {
        QImage image((size_ * pngDotsPerInch / unitsPerInch).toSize(), QImage::Format_RGB32);
        paint(image, pngDotsPerInch);
        image.setDotsPerMeterX(qRound(pngDotsPerInch / 0.0254));
        image.setDotsPerMeterY(image.dotsPerMeterX());
        image.setText("Title", summary_);
        image.setText("Software",
                      QString::fromStdString(fmt::format("Volery {}", programVersion())));
        image.setText("Seed", QString::number(export_.present.state.scenario->seed));
        image.setText("Scenario", QString::fromStdString(scenario));
        QBuffer bytes;
        if (!image.save(&bytes, "PNG"))
            throw std::bad_alloc();
        return bytes.data();
    }

private:
    void paint(QPaintDevice& device, double dotsPerInch) const
    {
        QFont font = export_.font;
        font.setPixelSize(13);
        font.setHintingPreference(QFont::PreferNoHinting);
        font.setStyleStrategy(QFont::NoSubpixelAntialias);
        const PlotLook look = PlotLook::forPaper(font);
        QPainter painter(&device);
        if (!painter.isActive())
            throw std::bad_alloc();
        painter.scale(dotsPerInch / unitsPerInch, dotsPerInch / unitsPerInch);
        painter.fillRect(QRectF(QPointF(), size_ * 1.01), Qt::white);
        paintPlots(painter, area_, columns_, export_.plots, request_, look);

        font.setPixelSize(9);
        painter.setFont(font);
        painter.setPen(look.quietText);
        QPointF start = area_.bottomLeft() + QPointF(0, margin / 2);
        for (const QString& line : footer_) {
            start.ry() += footerLine;
            painter.drawText(start,
                             QFontMetricsF(font).elidedText(line, Qt::ElideLeft, area_.width()));
        }
    }

    PlotExport& export_;
    PlotRequest request_;
    QString summary_;
    QStringList footer_;
    int columns_ = 1;
    QRectF area_;
    QSizeF size_;
};

std::string endingOf(const fs::path& file)
{
    return folded(file.extension().string());
}

} // namespace

std::vector<fs::path> PlotExport::files() const
{
    const std::string ending = endingOf(file);
    if (ending == ".pdf" || ending == ".png")
        return {file};
    if (ending != ".csv") {
        throw InputError(
            fmt::format("Plots cannot be written to {}: its name must end in .pdf, .png or .csv.",
                        file.filename().string()));
    }
    std::vector<fs::path> all;
    for (const PlotTable table : tablesOf(plots)) {
        const std::string name
            = file.stem().string() + (table == PlotTable::Levels ? "-levels.csv" : "-bins.csv");
        all.push_back(all.empty() ? file : file.parent_path() / name);
    }
    all.push_back(savedRunOf(file));
    return all;
}

void PlotExport::write(const Schemas& schemas)
{
    const std::vector<fs::path> paths = files();
    Outputs outputs({scenarioFile});
    std::vector<OutputFile*> opened;
    opened.reserve(paths.size());
    for (const fs::path& path : paths)
        opened.push_back(&outputs.open(path));

    std::vector<std::string> distributed;
    for (const Plotter& plot : plots) {
        for (const PlotDesign::Measure& measure : plot.design().measures) {
            if (plot.design().kind == Diagram::Kind::Histogram)
                distributed.push_back(measure.quantity.name);
        }
    }
    run.distributions = distributionsOf(present.state, distributed);
    PlotRequest request{
        .run = &run, .marks = marks, .ramps = present.run.ramps, .times = times, .glides = true};
    for (const PlottedRun& each : pinned)
        request.ghosts.push_back(&each);

    if (run.series.size() > 0)
        present.run.steps = std::int64_t(run.series.steps().back());
    const std::string scenario = runText(present.run, schemas, file);
    if (const std::string ending = endingOf(file); ending == ".csv") {
        const std::vector<PlotTable> tables = tablesOf(plots);
        for (std::size_t index = 0; index < tables.size(); ++index)
            writePlotTable(*opened[index], tables[index], plots, request);
        for (const PlottedRun& each : pinned) {
            const QString line
                = QString::fromStdString(each.name + ": " + each.origin).simplified();
            opened.back()->write("# Pinned as " + line.toStdString() + '\n');
        }
        opened.back()->write(scenario);
    } else {
        const Page page(*this, request);
        const QByteArray bytes = ending == ".pdf" ? page.pdf(scenario) : page.png(scenario);
        opened[0]->write({bytes.constData(), std::size_t(bytes.size())});
    }
    outputs.commit();
}

} // namespace volery
