#include "widgets/panels/file_choice.h"

#include <QFileDialog>
#include <QSettings>

namespace volery {

std::filesystem::path chosenIn(QFileDialog& dialog, const char* folderKey)
{
    if (dialog.exec() != QDialog::Accepted)
        return {};
    const QFileInfo chosen(dialog.selectedFiles().constFirst());
    QSettings().setValue(folderKey, chosen.absolutePath());
    return chosen.filesystemAbsoluteFilePath();
}

} // namespace volery
