#include "widgets/import/import_commands.h"

#include "volery/base/spelling.h"
#include "volery/io/checkpoints/checkpoint_file.h"
#include "volery/io/drawings/layout_export.h"
#include "volery/io/outputs.h"
#include "volery/sweep/folder.h"
#include "widgets/controls/command.h"
#include "widgets/controls/file_dialog.h"
#include "widgets/document/document.h"
#include "widgets/files/file_commands.h"
#include "widgets/import/import_dialog.h"

#include <QDropEvent>
#include <QMimeData>
#include <QTimer>

namespace volery {

namespace {

constexpr auto drawingsFolderKey = "files/drawings";

} // namespace

ImportCommands::ImportCommands(Document& document, FileCommands& files, QMenu& menu,
                               QWidget& window)
    : QObject(&window)
    , document_(document)
    , files_(files)
    , window_(window)
{
    addCommand(menu,
               {tr("&Import Walls…"), tr("Take walls from an SVG or WKT file, or trace a picture"),
                tr("Ctrl+I")},
               [this] { chooseAndImport(); });
    addCommand(menu, {tr("Export &Layout…"), tr("Write the walls as SVG or WKT"), tr("Ctrl+E")},
               [this] { chooseAndExport(); });
    window.setAcceptDrops(true);
    window.installEventFilter(this);
}

bool ImportCommands::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop)
        return false;
    auto* drop = static_cast<QDropEvent*>(event);
    const QList<QUrl> urls = drop->mimeData()->urls();
    if (urls.isEmpty() || !std::ranges::all_of(urls, &QUrl::isLocalFile))
        return false;
    // Never a move, after which a file manager would delete the file.
    drop->setDropAction(Qt::CopyAction);
    drop->accept();
    if (event->type() == QEvent::DragEnter)
        return true;
    if (urls.size() > 1) {
        emit document_.refused(tr("Drop one file at a time."));
        return true;
    }
    // The program that the file came from waits until this returns, so dialogs come later.
    const std::filesystem::path file
        = QByteArray::fromPercentEncoding(urls.front().path(QUrl::FullyEncoded).toLatin1())
              .toStdString();
    QTimer::singleShot(0, this, [this, file] { openDropped(file); });
    return true;
}

void ImportCommands::openDropped(const std::filesystem::path& file)
{
    if (folded(file.extension().string()) == ".toml" || isHdf5File(file) || isSweepFolder(file))
        files_.open(file);
    else
        importFrom(file);
}

void ImportCommands::chooseAndImport()
{
    FileDialog dialog(window_, tr("Import walls"), drawingsFolderKey,
                      tr("Drawings and pictures (*.svg *.wkt *.png *.jpg *.jpeg *.gif *.bmp *.pbm "
                         "*.pgm *.ppm);;All files (*)"));
    dialog.setFileMode(QFileDialog::ExistingFile);
    if (const std::filesystem::path file = dialog.choose(); !file.empty())
        importFrom(file);
}

void ImportCommands::importFrom(const std::filesystem::path& file)
{
    try {
        auto* dialog = new ImportDialog(document_, file, formatOfDrawing(file), window_);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->open();
    } catch (const std::exception& error) {
        emit document_.failed(error.what());
    }
}

void ImportCommands::chooseAndExport()
{
    if (document_.setUpHere().walls.empty()) {
        emit document_.refused(tr("There are no walls to export."));
        return;
    }
    // Beside the scenario, and not among the plans that were imported.
    FileDialog dialog(window_, tr("Export layout"), document_.file().parent_path(),
                      tr("SVG drawing (*.svg);;Well-known text (*.wkt)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("svg");
    connect(&dialog, &QFileDialog::filterSelected, &dialog, [&dialog](const QString& filter) {
        dialog.setDefaultSuffix(filter.contains("*.wkt") ? "wkt" : "svg");
    });
    const std::string name = document_.file().stem().string();
    dialog.selectFile(QString::fromStdString(name.empty() ? "layout" : name) + ".svg");
    const std::filesystem::path file = dialog.choose();
    if (file.empty())
        return;
    try {
        const std::string text = exportedWalls(document_.setUpHere(), file);
        Outputs outputs({document_.file()});
        outputs.open(file, FileKind::Drawing).write(text);
        for (const std::string& notice : outputs.commit())
            emit document_.warned(QString::fromStdString(notice));
    } catch (const std::exception& error) {
        emit document_.failed(error.what());
    }
}

} // namespace volery
