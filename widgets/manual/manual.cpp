#include "widgets/manual/manual.h"

#include "volery/base/installation.h"
#include "volery/base/spelling.h"
#include "volery/behaviour/loader/catalogue.h"
#include "volery/engine/version.h"
#include "widgets/controls/command.h"
#include "widgets/controls/file_names.h"
#include "widgets/controls/icons.h"
#include "widgets/controls/raising.h"
#include "widgets/controls/text.h"
#include "widgets/manual/page_view.h"

#include <QDialog>
#include <QFile>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QRegularExpression>
#include <QShortcut>
#include <QToolButton>

#include <fmt/format.h>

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
    QObject::connect(&contents, &QListWidget::itemClicked, &view, [&view, show](auto* item) {
        show(item); // Back to its top, if it is open.
        view.setFocus();
    });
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

QLayout* newBar(PageView& view)
{
    auto* back = new QToolButton;
    back->setIcon(icon("back"));
    back->setAccessibleName(QObject::tr("Back"));
    back->setToolTip(QObject::tr("Go back  (Alt+Left)"));
    back->setShortcut(QKeySequence::Back);
    back->setFocusPolicy(Qt::NoFocus);
    back->setEnabled(false);
    QObject::connect(back, &QToolButton::clicked, &view, &PageView::backward);
    QObject::connect(&view, &PageView::backwardAvailable, back, &QWidget::setEnabled);

    auto* field = new QLineEdit;
    field->setPlaceholderText(QObject::tr("Find on this page"));
    field->setAccessibleName(field->placeholderText());
    field->setFixedWidth(200);
    QLabel* verdict = plainLabel({}, "quiet");
    new QShortcut(QKeySequence::Find, &view, [field] {
        field->setFocus();
        field->selectAll();
    });
    QObject::connect(field, &QLineEdit::returnPressed, &view, [&view, field, verdict] {
        verdict->setText(view.findNext(field->text()) ? QString() : QObject::tr("Not found"));
    });
    QObject::connect(field, &QLineEdit::textEdited, verdict, &QLabel::clear);
    QObject::connect(&view, &PageView::sourceChanged, verdict, &QLabel::clear);

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(0, 6, 8, 6);
    bar->setSpacing(8);
    bar->addWidget(back);
    bar->addStretch();
    bar->addWidget(verdict);
    bar->addWidget(field);
    return bar;
}

QDialog* newManual(QWidget& window)
{
    auto* dialog = new QDialog(&window, Qt::Window); // It may lie behind the workbench.
    dialog->setObjectName(dialogName);
    dialog->setWindowTitle(QObject::tr("Manual"));
    dialog->resize(1040, 720);
    dialog->setMinimumSize(600, 300);
    new QShortcut(QKeySequence(QObject::tr("Ctrl+W")), dialog, [dialog] { dialog->close(); });

    auto* contents = new QListWidget;
    contents->setAccessibleName(QObject::tr("Contents"));
    contents->setProperty("role", "contents");
    contents->setFixedWidth(190);
    contents->setFocusPolicy(Qt::TabFocus); // After a click, the keys still scroll the page.
    auto* view = new PageView;
    auto* column = new QVBoxLayout;
    column->addLayout(newBar(*view));
    column->addWidget(view);
    auto* row = new QHBoxLayout(dialog);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(0);
    row->addWidget(contents);
    row->addLayout(column);
    view->setFocus();

    QFile readme(qtNameOf(installationFolder() / "share/doc/volery/README.md"));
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

void showAbout(const Catalogue& catalogue, QWidget& window)
{
    const std::string behaviours = fmt::to_string(fmt::join(namesIn(catalogue.schemas()), ", "));
    std::string text
        = fmt::format("Volery {}\n"
                      "A workbench for research on flocking and collective behaviour.\n"
                      "Free software under the GNU GPL, version 3 or later.\n\n"
                      "Engine revision: {}\nInstruction set: {}\nBehaviours: {}",
                      programVersion(), engineRevision, nameOf(catalogue.instructionSet()),
                      behaviours.empty() ? "none" : behaviours);
    if (!catalogue.failures().empty())
        text += "\n\nPlugins that did not load:";
    for (const Catalogue::Failure& failure : catalogue.failures())
        text += fmt::format("\n{}: {}", failure.file.string(), failure.reason);

    auto* box = new QMessageBox(QMessageBox::NoIcon, QObject::tr("About Volery"),
                                QString::fromStdString(text), QMessageBox::Close, &window);
    box->setTextFormat(Qt::PlainText);
    box->setTextInteractionFlags(Qt::TextSelectableByMouse);
    box->setIconPixmap(programIcon().pixmap(64));
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace

void addHelpCommands(const Catalogue& catalogue, QMenu& menu, QWidget& window)
{
    addCommand(menu, {QObject::tr("&Manual"), QObject::tr("Read the manual"), Qt::Key_F1}, [&] {
        auto* dialog = window.findChild<QDialog*>(dialogName);
        bringToFront(dialog ? *dialog : *newManual(window));
    })->setShortcutContext(Qt::ApplicationShortcut);
    addCommand(menu,
               {QObject::tr("&About Volery"), QObject::tr("Show the version and the plugins")},
               [&] { showAbout(catalogue, window); });
}

} // namespace volery
