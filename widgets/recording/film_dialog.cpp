#include "widgets/recording/film_dialog.h"

#include "volery/io/video/caption.h"
#include "widgets/controls/file_dialog.h"
#include "widgets/controls/file_names.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"
#include "widgets/film/still.h"
#include "widgets/recording/destinations.h"
#include "widgets/recording/film_rows.h"
#include "widgets/recording/frame_preview.h"
#include "widgets/recording/range_rows.h"
#include "widgets/viewport/viewport.h"

#include <QFormLayout>
#include <QLabel>
#include <QPointer>
#include <QPushButton>
#include <QScreen>
#include <QSlider>

namespace volery {

namespace {

constexpr int scrubberPositions = 1000;
constexpr int formWidth = 310;
constexpr std::int64_t previewedPoints = 400; ///< In each plot.

QString titleFor(FilmDialog::Purpose purpose)
{
    const std::array titles{FilmDialog::tr("Recording settings"), FilmDialog::tr("Render video"),
                            FilmDialog::tr("Save image")};
    return titles[int(purpose)];
}

QString verbFor(FilmDialog::Purpose purpose)
{
    const std::array verbs{FilmDialog::tr("OK"), FilmDialog::tr("Render…"),
                           FilmDialog::tr("Save…")};
    return verbs[int(purpose)];
}

} // namespace

FilmDialog::FilmDialog(Purpose purpose, RenderPlanner planner, Scenario run,
                       std::function<QString(const Order&)> take, QWidget& window)
    : FormDialog(titleFor(purpose), verbFor(purpose), window)
    , purpose_(purpose)
    , planner_(std::move(planner))
    , present_(planner_.playback.snapshot())
    , presentPlan_(planner_.planNow(std::move(run), {}))
    , take_(std::move(take))
    , folder_(folderFor(OutputKind::Pictures))
    , previewStep_(present_->step)
    , preview_(new FramePreview)
{
    setAttribute(Qt::WA_DeleteOnClose);
    auto* form = new QFormLayout(new QWidget);
    form->setContentsMargins({});
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form->parentWidget()->setFixedWidth(formWidth);
    auto* left = new QVBoxLayout;
    left->addWidget(preview_, 1);
    if (purpose == Purpose::Range) {
        range_ = new RangeRows(planner_.playback, *form);
        connect(range_, &RangeRows::changed, this, &FilmDialog::review);
        connect(range_, &RangeRows::misread, this, &FilmDialog::refuse);
        left->addLayout(makeScrubber());
    }
    left->addWidget(verdict());
    rows_ = new FilmRows(RecordSettings::of(planner_.document),
                         planner_.viewport.size() * planner_.viewport.devicePixelRatio(),
                         purpose == Purpose::Still, *form);
    connect(rows_, &FilmRows::changed, this, &FilmDialog::review);
    connect(rows_, &FilmRows::misread, this, &FilmDialog::refuse);
    if (purpose == Purpose::Settings)
        addFolder(*form);

    auto* right = new QVBoxLayout;
    right->addWidget(form->parentWidget());
    right->addStretch(1);
    right->addLayout(buttons());
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(14, 14, 14, 14);
    row->addLayout(left, 1);
    row->addSpacing(8);
    row->addLayout(right);
    resize(QSize(990, 455).boundedTo(screen()->availableSize() * 0.9));
    preview_->setFocus();
    review();
}

void FilmDialog::addFolder(QFormLayout& form)
{
    auto* button = new QPushButton;
    button->setProperty("role", "field");
    button->setAutoDefault(false);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    const auto show = [this, button](const std::filesystem::path& path) {
        folder_ = path;
        const QString folder = textOfPath(path);
        button->setText(
            plainEntry(fontMetrics().elidedText(folder, Qt::ElideLeft, formWidth * 3 / 5)));
        button->setToolTip(plainTip(tr("Recordings go to %1, under dated names").arg(folder)));
    };
    show(folder_);
    connect(button, &QPushButton::clicked, this, [this, show] {
        auto* dialog = new FileDialog(*this, tr("Choose the folder for recordings"), folder_);
        dialog->setOption(QFileDialog::ShowDirsOnly);
        dialog->chooseLater(QFileDialog::Directory, *this, show);
    });
    form.addRow(tr("Fol&der"), button);
}

QLayout* FilmDialog::makeScrubber()
{
    scrubber_ = new QSlider(Qt::Horizontal);
    scrubber_->setAccessibleName(tr("Previewed step"));
    scrubber_->setToolTip(tr("Preview another step of the range"));
    scrubber_->setRange(0, scrubberPositions);
    scrubber_->setSingleStep(scrubberPositions / 100);
    scrubbed_ = plainLabel({}, "quiet");
    scrubbed_->setMinimumWidth(fontMetrics().horizontalAdvance(tr("step %1").arg("000,000")));
    scrubbed_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    connect(scrubber_, &QSlider::valueChanged, this, [this](int position) {
        const StepRange steps = range();
        previewStep_
            = steps.first
            + std::llround(double(steps.last - steps.first) * position / scrubberPositions);
        requestPreview();
    });
    auto* row = new QHBoxLayout;
    row->addWidget(scrubber_, 1);
    row->addWidget(scrubbed_);
    return row;
}

void FilmDialog::review()
{
    if (range_ && !range_->fault().isEmpty()) {
        refuse(range_->fault());
        return;
    }
    try {
        Caption(rows_->settings().video.caption, presentPlan_.run, planner_.document.schemas());
    } catch (const InputError& error) {
        refuse(withCapital(error.what()));
        return;
    }
    approve(summary());
    if (range_) {
        const StepRange steps = range();
        previewStep_ = std::clamp(previewStep_, steps.first, steps.last);
        const QSignalBlocker quiet(scrubber_);
        scrubber_->setValue(int(double(previewStep_ - steps.first) * scrubberPositions
                                / std::max(double(steps.last - steps.first), 1.0)));
    }
    requestPreview();
}

QString FilmDialog::summary() const
{
    const RecordSettings& settings = rows_->settings();
    const VideoSettings& video = settings.video;
    const QString size = tr("%1 × %2").arg(video.width).arg(video.height);
    if (purpose_ == Purpose::Still)
        return tr("Step %1, as a PNG of %2.").arg(countText(present_->step), size);

    const double fps = attainableRate(settings.format, video.fps);
    QString text
        = range_ ? tr("%1 at %2.").arg(framesText(range().samples(), fps), size) + range_->remark()
                 : tr("A second of the recording shows %1 steps.")
                       .arg(countText(std::llround(fps * double(settings.stepsPerFrame))));
    for (const std::string& remark :
         remarksOn(settings.format, {video.width, video.height, video.fps}))
        text += " " + QString::fromStdString(remark);
    return text;
}

// The plots' past may take a long replay, so a frame without it comes first.
void FilmDialog::requestPreview(bool withPast)
{
    const Catalogue& catalogue = planner_.playback.catalogue();
    RecordSettings settings = rows_->settings();
    settings.video = FramePreview::reduced(settings.video);
    std::function<void()> then;
    if (!withPast && settings.video.plots && purpose_ != Purpose::Settings)
        then = [this] { requestPreview(true); };

    if (!range_) {
        FilmPlan plan = planOfPresent();
        plan.run.video = FramePreview::reduced(plan.run.video);
        const auto make
            = [state = present_, plan, withPast, &catalogue](const std::stop_token& stop) {
                  JobContext context{stop};
                  return withPast ? stillOf(state, plan, state->step / previewedPoints + 1, {},
                                            catalogue, context)
                                  : Still(plan, catalogue).picture(state);
              };
        preview_->request(make, then);
        return;
    }
    if (!range_->fault().isEmpty())
        return;
    scrubbed_->setText(tr("step %1").arg(countText(previewStep_)));
    StepRange steps{withPast ? std::min(range().first, previewStep_) : previewStep_, previewStep_};
    steps.every = std::max(range().every, (steps.last - steps.first) / previewedPoints);
    planner_.prepare(steps.first, settings,
                     [preview = QPointer(preview_), steps, then, &catalogue](ReplayStart from) {
                         const auto make = [from = std::move(from), steps,
                                            &catalogue](const std::stop_token& stop) {
                             return lastFrameOf(steps, from, catalogue, stop);
                         };
                         if (preview)
                             preview->request(make, then);
                     });
}

void FilmDialog::proceed()
{
    const RecordSettings& settings = rows_->settings();
    if (purpose_ == Purpose::Settings) {
        settings.keep(planner_.document);
        setFolderFor(OutputKind::Pictures, folder_);
        conclude();
        return;
    }
    const QString suffix = range_ ? suffixOf(settings.format) : "png";
    const OutputChoice choice{
        .title = suffix.isEmpty() ? tr("Name a folder for the frames") : windowTitle(),
        .format = suffix.isEmpty() ? tr("Folders") : tr("%1 files").arg(suffix.toUpper()),
        .detail = range_ ? QString("-%1-%2").arg(range().first).arg(range().last)
                         : QString("-%1").arg(present_->step),
        .suffix = suffix};
    chooseOutput(
        *this, nameOf(planner_.document), choice, [this](const std::filesystem::path& file) {
            rows_->settings().keep(planner_.document);
            conclude(take_({file, range_ ? range() : StepRange{}, present_, planOfPresent()}));
        });
}

StepRange FilmDialog::range() const
{
    return range_->range(rows_->settings().stepsPerFrame);
}

FilmPlan FilmDialog::planOfPresent() const
{
    FilmPlan plan = presentPlan_;
    plan.run.video = rows_->settings().videoIn(planner_.viewport.theme());
    return plan;
}

} // namespace volery
