#pragma once

#include "widgets/gallery/card.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QListWidget;
class QListWidgetItem;

namespace volery {

/// Cards to choose a scenario from. Typing filters them, the arrow keys move among them, and Enter
/// or a click chooses one.
class Gallery : public QDialog {
    Q_OBJECT

public:
    Gallery(std::vector<Card> cards, QWidget& window);

signals:
    /// Each comes after the gallery has closed.
    void chosen(const std::filesystem::path& file);
    void newWanted();
    void openWanted();

protected:
    bool eventFilter(QObject* filter, QEvent* event) override;

private:
    QLayout* makeBar();
    void list();
    void describe(const QListWidgetItem* entry);
    void choose(const QListWidgetItem* entry);

    std::vector<Card> cards_;
    QLineEdit* filter_;
    QListWidget* view_;
    QLabel* caption_;
};

} // namespace volery
