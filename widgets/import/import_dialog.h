#pragma once

#include "volery/io/drawings/arrangement.h"
#include "widgets/controls/background_task.h"

#include <QDialog>

class QLabel;
class QPlainTextEdit;

namespace volery {

class Document;
class ImportForm;
class ImportPreview;
class PartList;

/// Previews the walls in a file, and puts them in the document as one step.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(Document& document, std::filesystem::path file, DrawingFormat format,
                 QWidget& window);

    /// Waits for the walls if they are still being worked out.
    void accept() override;

private:
    QLayout* makeButtons(bool isPicture);
    void read();
    void rearrange();
    void display(std::shared_ptr<const WallArrangement> arrangement, const QString& problem);
    void useAsBackground();
    Edits edits();

    Document& document_;
    std::filesystem::path file_;
    ImportPreview* preview_;
    PartList* parts_;
    ImportForm* form_;
    QLabel* summary_;
    QPlainTextEdit* notes_;
    QPushButton* importButton_ = nullptr;

    std::shared_ptr<const Drawing> drawing_;
    std::shared_ptr<const WallArrangement> arrangement_;
    bool isAccepting_ = false;
    BackgroundTask reading_;
    BackgroundTask arranging_;
    BackgroundTask checkingBackground_;
};

} // namespace volery
