#include "widgets/experiment/experiment_window.h"

#include "volery/behaviour/loader/catalogue.h"
#include "volery/run/provenance.h"
#include "volery/scenario/picture_paths.h"
#include "volery/sweep/level_scale.h"
#include "volery/sweep/sweep_difference.h"
#include "widgets/controls/dialog_parts.h"
#include "widgets/controls/icons.h"
#include "widgets/controls/modal_work.h"
#include "widgets/controls/notice_board.h"
#include "widgets/controls/scrolling.h"
#include "widgets/document/document.h"
#include "widgets/experiment/results_pane.h"
#include "widgets/experiment/sweep_figure.h"
#include "widgets/experiment/sweep_form.h"
#include "widgets/experiment/sweep_job.h"
#include "widgets/experiment/sweep_status.h"
#include "widgets/files/recent_files.h"
#include "widgets/recording/destinations.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMessageBox>
#include <QProgressBar>
#include <QPushButton>
#include <QScreen>
#include <QSplitter>

#include <fmt/core.h>

namespace volery {

namespace {

constexpr QSize defaultSize{1220, 820};
constexpr int panelWidth = 380;
constexpr int barParts = 1000;

} // namespace

ExperimentWindow::ExperimentWindow(const Document& document, const Catalogue& catalogue)
    : document_(document)
    , catalogue_(catalogue)
    , draft_(catalogue)
    , form_(new SweepForm(catalogue.schemas()))
    , pane_(new ResultsPane)
    , verdict_(verdictLabel())
    , bar_(new QProgressBar)
    , proceed_(new QPushButton)
{
    setWindowTitle(tr("Experiment"));
    setWindowIcon(programIcon());
    setAttribute(Qt::WA_QuitOnClose, false);
    auto* halves = new QSplitter;
    halves->addWidget(sidePanel());
    halves->addWidget(pane_);
    halves->setHandleWidth(1);
    halves->setChildrenCollapsible(false);
    halves->setStretchFactor(1, 1);
    halves->setSizes({panelWidth, defaultSize.width() - panelWidth});
    setCentralWidget(halves);
    resize(defaultSize.boundedTo(screen()->availableSize() * 0.92));

    documentRests_.setSingleShot(true);
    documentRests_.setInterval(300);
    connect(&document, &Document::setUpChanged, this, [this] {
        if (isVisible() && !documentRests_.isActive())
            documentRests_.start();
    });
    connect(&documentRests_, &QTimer::timeout, this, &ExperimentWindow::catchUpWithDocument);
    connect(form_, &SweepForm::changed, this, [this] {
        isFormKept_ = false;
        revise();
        if (isBehindDocument_)
            documentRests_.start(); // This makes it another sweep.
    });
    connect(form_, &SweepForm::openScenarioWanted, this, [this] {
        followOpenScenario();
        revise();
    });
    connect(&draft_, &SweepDraft::judged, this, &ExperimentWindow::showStatus);
    connect(pane_, &ResultsPane::countsChanged, this, &ExperimentWindow::showStatus);
    connect(pane_, &ResultsPane::runChosen, this, &ExperimentWindow::chooseRun);
    connect(proceed_, &QPushButton::clicked, this, &ExperimentWindow::proceed);
    startAfresh();
}

ExperimentWindow::~ExperimentWindow()
{
    // Qt would delete the parts after the draft that they speak to.
    delete job_;
    delete takeCentralWidget();
}

void ExperimentWindow::startAfresh()
{
    checkAtRest();
    pane_->follow(nullptr);
    followOpenScenario();
    form_->suggest();
    texts_.sweep.reset();
    isFormKept_ = true;
    revise();
}

void ExperimentWindow::open(const std::filesystem::path& fileOrFolder)
{
    checkAtRest();
    const std::filesystem::path path = resolvedPath(fileOrFolder);
    const bool isFoldersOwn = belongsToResults(path);
    if (std::error_code ignored; isFoldersOwn || is_directory(path, ignored)) {
        const std::filesystem::path folder = isFoldersOwn ? path.parent_path() : path;
        std::unique_ptr<SweepResults> results;
        if (!workModally(this, tr("Open"), [&] {
                results = std::make_unique<SweepResults>(folder, catalogue_.schemas());
            }))
            return;
        pane_->follow(std::move(results));
        adopt(pane_->results()->experiment());
        texts_ = {};
        noteRecentFile(Recent::SweepFolders, folder);
        return;
    }
    std::optional<LoadedExperiment> loaded;
    if (!workModally(this, tr("Open"), [&] { loaded = loadExperiment(path, catalogue_.schemas()); })
        || !loaded)
        return;
    pane_->follow(nullptr);
    adopt(loaded->experiment);
    texts_ = loaded->texts;
    for (const std::string& warning : loaded->warnings)
        notices().warn(QString::fromStdString(warning));
}

void ExperimentWindow::save(const std::filesystem::path& file)
{
    if (!canBeSaved())
        throw InputError(draft_.refusal().toStdString());
    for (const std::string& notice : saveExperiment(*draft_.experiment(), file, texts_))
        notices().warn(QString::fromStdString(notice));
    isFormKept_ = true;
}

void ExperimentWindow::exportFigure(const std::filesystem::path& file)
{
    if (!hasFigure())
        return;
    for (const std::string& notice :
         writeSweepFigure(file, pane_->chart(), *pane_->results(), font()))
        notices().warn(QString::fromStdString(notice));
}

QString ExperimentWindow::name() const
{
    const std::string title = draft_.experiment() ? draft_.experiment()->sweep().title : "";
    return QString::fromStdString(title.empty() ? draft_.scenario().title + " sweep" : title);
}

bool ExperimentWindow::hasFigure() const
{
    return pane_->results() && pane_->results()->counts().finished > 0;
}

NoticeBoard& ExperimentWindow::notices() const
{
    return pane_->notices();
}

void ExperimentWindow::showEvent(QShowEvent* /*event*/)
{
    catchUpWithDocument();
}

QWidget* ExperimentWindow::sidePanel()
{
    auto* scroller = new QScrollArea;
    scrollWithin(*scroller, form_);
    bar_->setRange(0, barParts);
    bar_->setTextVisible(false);
    bar_->setFixedHeight(6);
    verdict_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    proceed_->setObjectName("proceed");
    proceed_->setProperty("role", "main");

    auto* foot = new QVBoxLayout;
    foot->setContentsMargins(12, 0, 12, 12);
    foot->addWidget(verdict_);
    foot->addWidget(bar_);
    foot->addWidget(proceed_);
    auto* column = new QVBoxLayout(new QWidget);
    column->setContentsMargins({});
    column->addWidget(scroller, 1);
    column->addLayout(foot);
    column->parentWidget()->setMinimumWidth(panelWidth - 40);
    return column->parentWidget();
}

void ExperimentWindow::checkAtRest() const
{
    if (isRunning())
        throw InputError("A sweep is running. Stop it first; it can be resumed later.");
}

void ExperimentWindow::followOpenScenario()
{
    followsDocument_ = true;
    isBehindDocument_ = false;
    openOneSeen_ = document_.setUp();
    texts_.scenario = document_.sourceText();
    draft_.setScenario(openOneSeen_);
    form_->setScenario(openOneSeen_);
}

bool ExperimentWindow::hasOpenOneChanged() const
{
    const Scenario& setUp = document_.setUp();
    return openOneSeen_.steps != setUp.steps || !takeSameSteps(openOneSeen_, setUp);
}

bool ExperimentWindow::hasRunsLeft() const
{
    const SweepStatus::Next next = SweepStatus::of(draft_, resultsOfDraft(), nullptr).next;
    return isRunning() || next == SweepStatus::Next::Resume || next == SweepStatus::Next::Retry;
}

void ExperimentWindow::catchUpWithDocument()
{
    isBehindDocument_ = followsDocument_ && hasOpenOneChanged();
    if (!isBehindDocument_ || hasRunsLeft()) {
        showStatus();
        return;
    }
    followOpenScenario();
    if (!form_->wasEdited())
        form_->suggest();
    revise();
}

/// For a sweep that is about to start. False if the user would rather not.
bool ExperimentWindow::chooseScenario()
{
    if (!followsDocument_ && hasOpenOneChanged()) {
        QMessageBox question(QMessageBox::NoIcon, tr("Experiment"),
                             tr("The scenario in the main window has changed, and this sweep has "
                                "its own copy. Which should it run?"),
                             QMessageBox::Cancel, this);
        const QPushButton* own = question.addButton(tr("Its Own Copy"), QMessageBox::NoRole);
        const QPushButton* open = question.addButton(tr("The Open One"), QMessageBox::YesRole);
        question.exec();
        if (question.clickedButton() != own && question.clickedButton() != open)
            return false;
        followsDocument_ = question.clickedButton() == open;
        openOneSeen_ = document_.setUp();
    }
    if (followsDocument_) {
        followOpenScenario(); // With its view and plots as they are now.
        revise();
    }
    return true;
}

void ExperimentWindow::adopt(const Experiment& experiment)
{
    followsDocument_ = isBehindDocument_ = false;
    openOneSeen_ = document_.setUp();
    draft_.takeScenarioOf(experiment);
    form_->setScenario(draft_.scenario());
    form_->display(experiment.sweep());
    isFormKept_ = true;
    revise();
}

void ExperimentWindow::revise()
{
    draft_.revise([this] { return form_->sweep(); });
    if (resultsOfDraft())
        pane_->setTitle(draft_.experiment()->sweep().title);
}

const SweepResults* ExperimentWindow::resultsOfDraft() const
{
    const SweepResults* results = pane_->results();
    return results && draft_.experiment()
                && makeSameRuns(results->experiment(), *draft_.experiment())
             ? results
             : nullptr;
}

void ExperimentWindow::showStatus()
{
    SweepStatus status = SweepStatus::of(draft_, job_ ? nullptr : resultsOfDraft(), job_);
    if (isBehindDocument_)
        status.verdict += tr(" These runs are of the scenario before its last changes.");
    form_->setIsOpenScenario(followsDocument_ && !isBehindDocument_);
    showVerdict(*verdict_, status.verdict, status.isFault);
    bar_->setValue(int(status.share * barParts));
    proceed_->setText(status.button);
    proceed_->setEnabled(status.next != SweepStatus::Next::Nothing);
    form_->setEnabled(!isRunning());
    emit statusChanged();
}

void ExperimentWindow::proceed()
{
    if (!hasRunsLeft() && !chooseScenario())
        return;
    const SweepResults* results = resultsOfDraft();
    switch (SweepStatus::of(draft_, results, job_).next) {
        using enum SweepStatus::Next;
    case Start:
        start(datedFile(OutputKind::Data, name(), {}).parent_path(), false);
        break;
    case Resume:
        start(results->folder().path(), false);
        break;
    case Retry:
        start(results->folder().path(), true);
        break;
    case Stop:
        job_->stop();
        break;
    case Nothing:
        break;
    }
    showStatus();
}

void ExperimentWindow::start(const std::filesystem::path& folder, bool retriesFailed)
{
    draft_.cancelTrial();
    isFormKept_ = true;
    job_ = new SweepJob(draft_.experiment(), folder, retriesFailed, catalogue_);
    connect(job_, &SweepJob::begun, this, [this, folder] { followStarted(folder); });
    connect(job_, &SweepJob::progressed, this, &ExperimentWindow::showStatus);
    connect(job_, &SweepJob::warned, &notices(), &NoticeBoard::warn);
    connect(job_, &SweepJob::ended, this, [this](const QString& failure) {
        job_->setParent(this);
        std::exchange(job_, nullptr)->deleteLater();
        pane_->catchUp();
        revise();
        catchUpWithDocument();
        if (!failure.isEmpty())
            notices().reportFailure(failure);
    });
    notices().clear();
    emit started();
}

void ExperimentWindow::followStarted(const std::filesystem::path& folder)
{
    if (pane_->results() && pane_->results()->folder().path() == folder)
        return;
    try {
        pane_->follow(std::make_unique<SweepResults>(folder, catalogue_.schemas()));
    } catch (const std::exception& error) {
        notices().reportFailure(QString::fromStdString(reasonOf(error)));
        return;
    }
    // The folder's copy names the folder's pictures, and so is known again by its results.
    draft_.takeScenarioOf(pane_->results()->experiment());
    form_->setScenario(draft_.scenario());
    noteRecentFile(Recent::SweepFolders, folder);
}

void ExperimentWindow::chooseRun(std::int64_t run)
{
    const Experiment& experiment = pane_->results()->experiment();
    try {
        Scenario scenario
            = replayOf(experiment, pane_->results()->folder().journal().find(run).value());
        scenario.title
            = fmt::format("Run {}: {}", run, levelsText(experiment, experiment.combinationOf(run)));
        scenario.description = fmt::format("From the sweep in {}.",
                                           pane_->results()->folder().path().filename().string());
        // Or the sweep would become one of this run.
        followsDocument_ = isBehindDocument_ = false;
        openOneSeen_ = scenario;
        showStatus();
        emit runChosen(scenario);
    } catch (const std::exception& error) {
        notices().reportFailure(QString::fromStdString(reasonOf(error)));
    }
}

} // namespace volery
