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

void importFrom(const std::filesystem::path& file, Document& document, QWidget& window)
{
    try {
        auto* dialog = new ImportDialog(document, file, formatOfDrawing(file), window);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->open();
    } catch (const std::exception& error) {
        emit document.failed(error.what());
    }
}

void chooseAndImport(Document& document, QWidget& window)
{
    FileDialog dialog(
        window, QObject::tr("Import walls"), "files/drawings",
        QObject::tr("Drawings and pictures (*.svg *.wkt *.png *.jpg *.jpeg *.gif *.bmp *.pbm "
                    "*.pgm *.ppm);;All files (*)"));
    dialog.setFileMode(QFileDialog::ExistingFile);
    if (const std::filesystem::path file = dialog.choose(); !file.empty())
        importFrom(file, document, window);
}

void chooseAndExport(Document& document, QWidget& window)
{
    if (document.setUpHere().walls.empty()) {
        emit document.refused(QObject::tr("There are no walls to export."));
        return;
    }
    // Beside the scenario, and not among the plans that were imported.
    FileDialog dialog(window, QObject::tr("Export layout"), document.file().parent_path(),
                      QObject::tr("SVG drawing (*.svg);;Well-known text (*.wkt)"));
    const std::string name = document.file().stem().string();
    dialog.suggestName(QString::fromStdString(name.empty() ? "layout" : name) + ".svg");
    const std::filesystem::path file = dialog.choose();
    if (file.empty())
        return;
    try {
        const std::string text = exportedWalls(document.setUpHere(), file);
        Outputs outputs({document.file()});
        outputs.open(file, FileKind::Drawing).write(text);
        for (const std::string& notice : outputs.commit())
            emit document.warned(QString::fromStdString(notice));
    } catch (const std::exception& error) {
        emit document.failed(error.what());
    }
}

class DropFilter : public QObject {
public:
    DropFilter(Document& document, FileCommands& files, QWidget& window)
        : QObject(&window)
        , document_(document)
        , files_(files)
        , window_(window)
    {
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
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
        QTimer::singleShot(0, this, [this, file] {
            if (folded(file.extension().string()) == ".toml" || isHdf5File(file)
                || isSweepFolder(file))
                files_.open(file);
            else
                importFrom(file, document_, window_);
        });
        return true;
    }

private:
    Document& document_;
    FileCommands& files_;
    QWidget& window_;
};

} // namespace

void addImportCommands(Document& document, FileCommands& files, QMenu& menu, QWidget& window)
{
    addCommand(menu,
               {QObject::tr("&Import Walls…"),
                QObject::tr("Take walls from an SVG or WKT file, or trace a picture"),
                QObject::tr("Ctrl+I")},
               [&] { chooseAndImport(document, window); });
    addCommand(menu,
               {QObject::tr("Export &Layout…"), QObject::tr("Write the walls as SVG or WKT"),
                QObject::tr("Ctrl+E")},
               [&] { chooseAndExport(document, window); });
    window.setAcceptDrops(true);
    window.installEventFilter(new DropFilter(document, files, window));
}

} // namespace volery
