#include "widgets/manual/manual.h"

#include "volery/behaviour/installation.h"
#include "widgets/manual/page_view.h"

#include <QDialog>
#include <QFile>
#include <QHBoxLayout>
#include <QListWidget>
#include <QRegularExpression>

namespace volery {
namespace {

constexpr auto dialogName = "manual";

/// The pages are those in the README's table.
void listPages(QListWidget& contents, QFile& readme)
{
    const QUrl front = QUrl::fromLocalFile(readme.fileName());
    const auto add = [&](const QString& title, const QUrl& page) {
        (new QListWidgetItem(title, &contents))->setData(Qt::UserRole, page);
    };
    add(QObject::tr("Overview"), front);
    const QRegularExpression row(R"(^\| \[(.+)\]\((.+?)\) \|)",
                                 QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& match :
         row.globalMatch(QString::fromUtf8(readme.readAll())))
        add(match.captured(1), front.resolved(match.captured(2)));
}

void connectParts(QListWidget& contents, PageView& view)
{
    const auto show = [&view](const QListWidgetItem* item) {
        if (item)
            view.setSource(item->data(Qt::UserRole).toUrl());
    };
    QObject::connect(&contents, &QListWidget::currentItemChanged, &view, show);
    QObject::connect(&view, &PageView::sourceChanged, &contents, [&contents](const QUrl& name) {
        const QSignalBlocker quiet(contents);
        const QUrl page = name.adjusted(QUrl::RemoveFragment);
        contents.setCurrentRow(-1);
        for (int row = 0; row < contents.count(); ++row) {
            if (contents.item(row)->data(Qt::UserRole) == page)
                contents.setCurrentRow(row);
        }
    });
}

QDialog* newManual(QWidget& window)
{
    auto* dialog = new QDialog(&window, Qt::Window); // It may lie behind the workbench.
    dialog->setObjectName(dialogName);
    dialog->setWindowTitle(QObject::tr("Manual"));
    dialog->resize(1040, 720);

    auto* contents = new QListWidget;
    contents->setAccessibleName(QObject::tr("Contents"));
    contents->setProperty("role", "contents");
    contents->setFixedWidth(190);
    auto* view = new PageView;
    auto* row = new QHBoxLayout(dialog);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(0);
    row->addWidget(contents);
    row->addWidget(view);
    view->setFocus();

    QFile readme(installationFolder() / "share/doc/volery/README.md");
    if (!readme.open(QIODevice::ReadOnly | QIODevice::Text)) {
        view->setPlainText(QObject::tr("The manual is not installed: %1: %2.")
                               .arg(readme.fileName(), readme.errorString()));
        return dialog;
    }
    listPages(*contents, readme);
    connectParts(*contents, *view);
    contents->setCurrentRow(0);
    return dialog;
}

} // namespace

void showManual(QWidget& window)
{
    auto* dialog = window.findChild<QDialog*>(dialogName);
    if (!dialog)
        dialog = newManual(window);
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
}

} // namespace volery
