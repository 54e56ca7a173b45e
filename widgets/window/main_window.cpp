#include "widgets/window/main_window.h"

#include "widgets/controls/command.h"
#include "widgets/controls/dock.h"
#include "widgets/controls/icons.h"
#include "widgets/controls/job_board.h"
#include "widgets/controls/notice_board.h"
#include "widgets/controls/theme.h"
#include "widgets/editor/editor.h"
#include "widgets/editor/editor_commands.h"
#include "widgets/editor/options_bar.h"
#include "widgets/experiment/experiment_commands.h"
#include "widgets/files/file_commands.h"
#include "widgets/import/import_commands.h"
#include "widgets/inspector/inspection_commands.h"
#include "widgets/inspector/inspector_panel.h"
#include "widgets/manual/manual.h"
#include "widgets/panels/parameter_panel.h"
#include "widgets/panels/scene_panel.h"
#include "widgets/plots/plot_commands.h"
#include "widgets/plots/plot_strip.h"
#include "widgets/ramps/ramp_commands.h"
#include "widgets/recording/record_commands.h"
#include "widgets/simulation/simulation_commands.h"
#include "widgets/timeline/timeline_bar.h"
#include "widgets/viewport/view_commands.h"
#include "widgets/viewport/viewport.h"
#include "widgets/window/status_line.h"

#include <QCloseEvent>
#include <QFile>
#include <QMenuBar>
#include <QScreen>
#include <QSettings>
#include <QToolBar>
#include <QVBoxLayout>

namespace volery {

namespace {

constexpr auto geometryKey = "window/geometry";
constexpr auto layoutKey = "window/layout";
constexpr auto themeKey = "window/theme";
constexpr QSize defaultSize{1440, 920};

} // namespace

const Theme& savedTheme()
{
    return QSettings().value(themeKey).toString() == "light" ? Theme::light() : Theme::dark();
}

MainWindow::MainWindow(const Catalogue& catalogue)
    : playback_(catalogue)
    , document_(catalogue.schemas(), playback_)
    , viewport_(new Viewport(document_, playback_))
    , editor_(std::make_unique<Editor>(document_, playback_, *viewport_))
    , plots_(new PlotStrip(document_, playback_))
{
    setWindowIcon(programIcon());
    setContextMenuPolicy(Qt::NoContextMenu);
    setStatusBar(new StatusLine(*editor_, playback_));
    addMenus();
    addNotices();
    restoreLayout();
    viewport_->setFocus();
    playback_.setPlaying(true);
}

MainWindow::~MainWindow()
{
    // Qt would delete the parts after the document that they refer to.
    hide();
    editor_.reset();
    while (auto* part = findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly))
        delete part;
}

void MainWindow::open(const LoadedScenario& loaded, const std::filesystem::path& file)
{
    document_.open(loaded, file);
}

void MainWindow::openDefaultWith(const QString& failure)
{
    // Opening clears the notices, so this one must follow it.
    const auto tell = [this, failure] { emit document_.failed(failure); };
    connect(&document_, &Document::opened, this, tell, Qt::SingleShotConnection);
    open();
}

void MainWindow::openSweep(const std::filesystem::path& path)
{
    experiments_->open(path);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (!files_->mayDiscard()) {
        event->ignore();
        return;
    }
    QSettings settings;
    settings.setValue(geometryKey, saveGeometry());
    settings.setValue(layoutKey, saveState());
}

bool MainWindow::focusNextPrevChild(bool next)
{
    // Qt would tab into a dock that another covers, unless it is disabled meanwhile.
    QList<QWidget*> unseen;
    for (const Dock* dock : findChildren<Dock*>()) {
        if (dock->isCovered() && dock->widget()->isEnabled()) {
            unseen << dock->widget();
            dock->widget()->setEnabled(false);
        }
    }
    const bool hasMoved = QMainWindow::focusNextPrevChild(next);
    for (QWidget* contents : unseen)
        contents->setEnabled(true);
    return hasMoved;
}

void MainWindow::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Escape)
        event->setAccepted(editor_->takeKey(*event));
    else if (!event->isAutoRepeat() && !editor_->escape())
        files_->showGallery();
}

void MainWindow::keyReleaseEvent(QKeyEvent* event)
{
    event->setAccepted(editor_->takeKey(*event));
}

void MainWindow::addMenus()
{
    QMenu* file = menuBar()->addMenu(tr("&File"));
    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    QMenu* view = menuBar()->addMenu(tr("&View"));
    QMenu* tools = menuBar()->addMenu(tr("&Tools"));
    QMenu* simulation = menuBar()->addMenu(tr("&Simulation"));
    QMenu* plots = menuBar()->addMenu(tr("&Plots"));
    QMenu* record = menuBar()->addMenu(tr("&Record"));
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    QToolBar* toolBar = addToolBar(tr("Toolbar"));
    toolBar->setObjectName("toolbar");
    toolBar->setMovable(false);
    toolBar->setIconSize({18, 18});

    auto* jobs = new JobBoard(*viewport_);
    showRunProgress(playback_, *jobs);
    files_ = new FileCommands(document_, playback_, *jobs, *file, *this);
    file->addSeparator();
    addImportCommands(document_, *files_, *file, *this);
    file->addSeparator();

    addEditor(*edit, *tools);

    addSimulationCommands(document_, playback_, *simulation, *toolBar);
    simulation->addSeparator();
    centralWidget()->layout()->addWidget(
        new TimelineBar(document_, playback_, *simulation->addMenu(tr("Time&line"))));
    new RampCommands(document_, playback_, *simulation, *this);
    simulation->addSeparator();
    experiments_ = new ExperimentCommands(document_, playback_, *files_, *simulation, *this);
    toolBar->addSeparator();

    addViewCommands(document_, *viewport_, *view, *toolBar);
    view->addSeparator();
    addInspectionCommands(document_, playback_, *viewport_, *view, *toolBar);
    view->addSeparator();
    addThemes(*view->addMenu(tr("&Theme")));
    view->addSeparator();
    addDocks(*view, *edit);

    new PlotCommands(document_, playback_, *plots_, *jobs, *plots, *this);
    toolBar->addSeparator();
    new RecordCommands(document_, playback_, *viewport_, *jobs, *record, *file, *toolBar, *this);
    toolBar->addAction(&experiments_->action());
    file->addSeparator();
    addCommand(*file, {tr("&Quit"), tr("Close the workbench"), tr("Ctrl+Q")}, [this] { close(); });

    addHelpCommands(playback_.catalogue(), *help, *this);
}

void MainWindow::addEditor(QMenu& edit, QMenu& tools)
{
    auto* toolBar = new QToolBar(tr("Tools"));
    toolBar->setObjectName("tools");
    toolBar->setMovable(false);
    toolBar->setIconSize({20, 20});
    addToolBar(Qt::LeftToolBarArea, toolBar);

    auto* options = new OptionsBar(*editor_);
    auto* column = new QVBoxLayout(new QWidget);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(options);
    column->addWidget(viewport_, 1);
    setCentralWidget(column->parentWidget());

    addUndoCommands(document_, edit);
    edit.addSeparator();
    addSelectionCommands(*editor_, edit, *options);
    addToolCommands(*editor_, tools, *toolBar, *options);
    tools.addSeparator();
    addPointerCommands(*editor_, tools, *options);
}

void MainWindow::addThemes(QMenu& menu)
{
    const auto add = [&](const QString& name, const Theme& theme, const Command& command) {
        return addChoice(menu, command, [this, name, chosen = &theme] {
            setTheme(*chosen);
            QSettings().setValue(themeKey, name);
        });
    };
    QAction* dark = add("dark", Theme::dark(), {tr("&Dark"), tr("Light on dark, for screens")});
    QAction* light = add("light", Theme::light(), {tr("&Light"), tr("Dark on light, for print")});
    const Theme& theme = savedTheme();
    (&theme == &Theme::light() ? light : dark)->setChecked(true);
    setTheme(theme);
}

void MainWindow::addDocks(QMenu& menu, QMenu& edit)
{
    const auto add = [&](Dock* dock, Qt::DockWidgetArea area, const Command& command) {
        addDockWidget(area, dock);
        describe(*dock->toggleViewAction(), command);
        menu.addAction(dock->toggleViewAction());
        connect(dock->toggleViewAction(), &QAction::triggered, dock, &QWidget::raise);
        connect(dock, &QDockWidget::visibilityChanged, viewport_, [this, dock] {
            if (dock->isCovered() && dock->isAncestorOf(focusWidget()))
                viewport_->setFocus();
        });
        return dock;
    };
    // The parameters need the window's whole height more than the plots need its whole width.
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    Dock* parameters = add(new Dock("parameters", tr("Parameters"), new ParameterPanel(document_)),
                           Qt::RightDockWidgetArea,
                           {tr("&Parameters"), tr("Show or hide the parameters"), tr("Ctrl+1")});
    add(new Dock("plots", tr("Plots"), plots_), Qt::BottomDockWidgetArea,
        {tr("P&lots"), tr("Show or hide the plots"), tr("Ctrl+2")});
    auto* scenePanel = new ScenePanel(document_);
    Dock* scene = add(
        new Dock("scene", tr("Scene"), scenePanel), Qt::RightDockWidgetArea,
        {tr("Sce&ne"), tr("Show or hide the walls, markers, zones and groups"), tr("Ctrl+3")});
    Dock* inspector
        = add(new Dock("inspector", tr("Inspector"), new InspectorPanel(document_, *viewport_)),
              Qt::RightDockWidgetArea,
              {tr("Inspect&or"), tr("Show or hide why an agent moves"), tr("Ctrl+4")});
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    tabifyDockWidget(parameters, scene);
    tabifyDockWidget(scene, inspector);
    parameters->raise();
    scenePanel->addCommands(edit, *scene);
    const auto showProperties = [this, scene] {
        if (editor_->toolKind() == ToolKind::Select && !document_.selection().items().empty())
            scene->raise();
    };
    connect(&document_.selection(), &Selection::changed, scene, showProperties);
    connect(editor_.get(), &Editor::toolChanged, scene, showProperties);
    connect(viewport_, &Viewport::pickedChanged, inspector, [this, inspector] {
        if (document_.view().inspectAgent)
            inspector->raise();
    });

    addCommand(menu, {tr("F&ull Screen"), tr("Fill the screen, or go back"), Qt::Key_F11},
               [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
    addCommand(menu, {tr("&Reset Layout"), tr("Put the panels back where they began")},
               [this] { restoreState(defaultLayout_); });
}

void MainWindow::addNotices()
{
    auto* notices = new NoticeBoard(viewport_);
    // A reset clears the notices, since the new run raises its own again. The start that follows an
    // opening does not, or the file's warnings would go.
    const auto keeps = std::make_shared<bool>(true);
    connect(&document_, &Document::opened, notices, [notices, keeps] {
        notices->clear();
        *keeps = true;
    });
    const auto listBrokenPlugins = [this, notices] {
        for (const auto& [file, reason] : playback_.catalogue().failures())
            notices->warn(
                tr("The plugin %1 did not load: %2")
                    .arg(QFile::decodeName(file.c_str()), QString::fromStdString(reason)));
    };
    connect(&document_, &Document::opened, notices, listBrokenPlugins, Qt::SingleShotConnection);
    connect(&playback_, &Playback::started, notices, [notices, keeps] {
        if (!std::exchange(*keeps, false))
            notices->clear();
    });
    connect(&document_, &Document::refused, notices, &NoticeBoard::mention);
    connect(&document_, &Document::remarked, notices, &NoticeBoard::mention);
    connect(&document_, &Document::warned, notices, &NoticeBoard::warn);
    connect(&playback_, &Playback::warned, notices, &NoticeBoard::warn);
    connect(&document_, &Document::failed, notices, &NoticeBoard::reportFailure);
    connect(&playback_, &Playback::failed, notices, &NoticeBoard::reportFailure);
    connect(viewport_, &Viewport::failed, notices, &NoticeBoard::reportFailure);
}

void MainWindow::setTheme(const Theme& theme)
{
    applyTheme(theme);
    viewport_->setTheme(theme);
}

void MainWindow::restoreLayout()
{
    defaultLayout_ = saveState();
    const QSettings settings;
    if (!restoreGeometry(settings.value(geometryKey).toByteArray())) {
        const QSize room = screen()->availableSize();
        resize(defaultSize.boundedTo(room * 0.95));
        if (defaultSize.boundedTo(room) != defaultSize)
            setWindowState(Qt::WindowMaximized);
    }
    restoreState(settings.value(layoutKey).toByteArray());
}

} // namespace volery
