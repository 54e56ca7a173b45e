#include "monkey.h"

#include "widgets/experiment/experiment_window.h"
#include "widgets/viewport/viewport.h"
#include "window_test.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSlider>
#include <QApplication>
#include <QColorDialog>
#include <QComboBox>
#include <QDrag>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QPointer>
#include <QTabBar>
#include <QTest>
#include <QTimer>
#include <QWindow>

#include <unistd.h>

namespace volery {
namespace {

constexpr int longestSeek = 1'000;    ///< In milliseconds.
constexpr int longestAction = 60'000; ///< Any longer is a hang.

constexpr std::array monkeyKeys{
    Qt::Key_Space,  Qt::Key_Period,    Qt::Key_Comma, Qt::Key_Escape, Qt::Key_Return,
    Qt::Key_Delete, Qt::Key_Backspace, Qt::Key_Tab,   Qt::Key_Left,   Qt::Key_Right,
    Qt::Key_Up,     Qt::Key_Down,      Qt::Key_Home,  Qt::Key_Plus,   Qt::Key_Minus,
    Qt::Key_1,      Qt::Key_2,         Qt::Key_3,     Qt::Key_4,      Qt::Key_A,
    Qt::Key_B,      Qt::Key_D,         Qt::Key_E,     Qt::Key_F,      Qt::Key_G,
    Qt::Key_I,      Qt::Key_K,         Qt::Key_L,     Qt::Key_M,      Qt::Key_N,
    Qt::Key_O,      Qt::Key_P,         Qt::Key_R,     Qt::Key_S,      Qt::Key_U,
    Qt::Key_V,      Qt::Key_W,         Qt::Key_X,     Qt::Key_Y};
constexpr std::array texts{"0",    "1",   "-1", "0,5",  "3",    "17",    "250",
                           "1e99", "nan", "",   "<b>x", "=a b", "[2, 3]"};
constexpr std::array monkeyModifiers{Qt::NoModifier, Qt::NoModifier,    Qt::NoModifier,
                                     Qt::NoModifier, Qt::ShiftModifier, Qt::ControlModifier,
                                     Qt::AltModifier};

/// What takes the mouse and keys, if that is not the main window.
QWidget* inFront()
{
    if (QWidget* popup = QApplication::activePopupWidget())
        return popup;
    if (QWidget* modal = QApplication::activeModalWidget())
        return modal;
    for (QWidget* each : QApplication::topLevelWidgets()) {
        if (each->isVisible()
            && (qobject_cast<QDialog*>(each) || qobject_cast<ExperimentWindow*>(each)))
            return each;
    }
    return nullptr;
}

bool isControl(const QWidget* widget)
{
    const bool takesInput = qobject_cast<const QAbstractButton*>(widget)
                         || qobject_cast<const QAbstractSlider*>(widget)
                         || qobject_cast<const QAbstractItemView*>(widget)
                         || qobject_cast<const QComboBox*>(widget)
                         || qobject_cast<const QLineEdit*>(widget)
                         || qobject_cast<const QTabBar*>(widget) || widget->hasMouseTracking();
    return takesInput && widget->isEnabled() && !widget->visibleRegion().isEmpty()
        && !widget->inherits("QMenuBar");
}

} // namespace

Monkey::Monkey(MainWindow& window, const QString& folder, unsigned seed)
    : window_(window)
    , folder_(folder)
    , random_(seed)
    , isLoud_(qEnvironmentVariableIsSet("VOLERY_MONKEY_LOUD"))
{
}

void Monkey::play(int actions)
{
    left_ = actions;
    isDone_ = false;
    startClock();
    takeTurn();
    while (!isDone_ && !sinceAction_.hasExpired(longestAction))
        QTest::qWait(10);
    alarm(0);
    ASSERT_TRUE(isDone_) << left_ << " actions are left, in "
                         << (inFront() ? inFront()->metaObject()->className() : "the window");
}

/// A hang within an action never comes back to `play`, so an alarm then ends the process.
void Monkey::startClock()
{
    sinceAction_.start();
    alarm(2 * longestAction / 1000);
}

/// Gives up a long seek by playing and pausing, as a user would: it may be bound for the end of a
/// large example.
bool Monkey::isRunReady()
{
    Playback& playback = window_.playback();
    if (playback.isSeeking() && sinceAction_.hasExpired(longestSeek)) {
        playback.setPlaying(true);
        playback.setPlaying(false);
    }
    if (left_ == 0)
        playback.setPlaying(false);
    return playback.isPlaying() || playback.isAtRest();
}

/// An action that opens a dialog may not return until that is closed, so each turn books the next
/// before it acts.
void Monkey::takeTurn()
{
    QDrag::cancel(); // Of selected text, say: it would wait for the action that began it.
    QWidget* const other = inFront();
    QWidget& front = other ? *other : window_;
    const bool isReady = (inUse_.empty() || (other && std::ranges::count(inUse_, other) == 0))
                      && (other || isRunReady());
    isDone_ = isReady && left_ == 0 && !other;
    if (!isDone_)
        QTimer::singleShot(2, this, &Monkey::takeTurn);
    if (isDone_ || !isReady)
        return;
    if (!front.isActiveWindow() && front.windowType() != Qt::Popup)
        front.activateWindow();

    inUse_.push_back(&front);
    if (left_ > 0) {
        --left_;
        startClock();
        act(front);
    } else {
        leave(front);
    }
    inUse_.pop_back();
}

void Monkey::act(QWidget& front)
{
    if (isLoud_)
        qInfo() << left_ << &front << front.windowTitle();
    if (&front == &window_)
        workWindow();
    else if (auto* files = qobject_cast<QFileDialog*>(&front))
        answer(*files);
    else if (qobject_cast<QColorDialog*>(&front) || below(8) == 0)
        leave(front);
    else if (front.windowType() == Qt::Popup)
        QTest::mouseClick(front.windowHandle(), Qt::LeftButton, {}, placeIn(front));
    else
        workDialog(front);
}

void Monkey::leave(QWidget& front)
{
    if (const auto* box = qobject_cast<QMessageBox*>(&front))
        oneOf(box->buttons())->click();
    else
        front.close();
}

void Monkey::workWindow()
{
    const std::size_t choice = below(100);
    if (choice < 25)
        dragOver(window_.viewport());
    else if (choice < 45)
        pressKey(window_);
    else if (choice < 65)
        giveCommand(window_);
    else if (choice < 85)
        pokeControl(window_);
    else if (choice < 91)
        QTest::keyClick(window_.windowHandle(), Qt::Key_Z,
                        below(3) > 0 ? Qt::ControlModifier
                                     : Qt::ControlModifier | Qt::ShiftModifier);
    else if (choice < 96)
        dragOver(*window_.findChild<QWidget*>("scrubber"));
    else if (choice < 98)
        QTest::keyClick(window_.windowHandle(), Qt::Key_F9);
    else
        turnWheel(window_.viewport(), window_.viewport().rect().center(), int(below(7)) - 3);
}

void Monkey::workDialog(QWidget& dialog)
{
    const std::size_t choice = below(10);
    if (choice == 0)
        giveCommand(dialog);
    else if (choice == 1)
        QTest::keyClick(dialog.windowHandle(), Qt::Key_Return);
    else if (choice == 2)
        pressKey(dialog);
    else
        pokeControl(dialog);
}

/// Never by the dialog's own controls, which could reach any file.
void Monkey::answer(QFileDialog& dialog)
{
    auto* field = dialog.findChild<QLineEdit*>("fileNameEdit");
    const QStringList there = folder_.entryList(QDir::AllEntries | QDir::NoDotAndDotDot);
    const bool saves = dialog.acceptMode() == QFileDialog::AcceptSave;
    if (below(4) == 0 || (!saves && there.isEmpty()) || dialog.property("answered").toBool()) {
        dialog.reject();
        return;
    }
    dialog.setProperty("answered", true);
    field->setText(folder_.filePath(saves ? QString("file %1").arg(below(30)) : oneOf(there)));
    static_cast<QDialog&>(dialog).accept();
}

void Monkey::giveCommand(QWidget& window)
{
    QList<QAction*> actions = window.findChildren<QAction*>();
    actions.removeIf([](const QAction* action) {
        return !action->isEnabled() || !action->isVisible() || action->statusTip().isEmpty()
            || action->text() == "&Quit";
    });
    if (actions.isEmpty())
        return;
    QAction* action = oneOf(actions);
    if (isLoud_)
        qInfo() << action->text();
    action->trigger();
}

void Monkey::pressKey(QWidget& window)
{
    QTest::keyClick(window.windowHandle(), oneOf(monkeyKeys));
}

void Monkey::pokeControl(QWidget& window)
{
    QList<QWidget*> controls = window.findChildren<QWidget*>();
    controls.removeIf(
        [&](const QWidget* each) { return each->window() != &window || !isControl(each); });
    if (controls.isEmpty())
        return;
    QWidget* control = oneOf(controls);
    if (isLoud_)
        qInfo() << control << control->accessibleName();
    const QPointer<QWindow> handle = window.windowHandle();
    if (auto* field = qobject_cast<QLineEdit*>(control)) {
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field, oneOf(texts));
        if (handle)
            QTest::keyClick(handle.data(), below(4) > 0 ? Qt::Key_Return : Qt::Key_Tab);
    } else if (qobject_cast<QAbstractButton*>(control) || qobject_cast<QComboBox*>(control)
               || below(2) == 0) {
        QTest::mouseClick(handle.data(), below(6) > 0 ? Qt::LeftButton : Qt::RightButton, {},
                          placeIn(*control));
    } else {
        dragOver(*control);
    }
}

/// Through the window, as the widget may not outlast the first event.
void Monkey::dragOver(QWidget& widget)
{
    if (!widget.isVisible())
        return;
    const QPointer<QWindow> handle = widget.window()->windowHandle();
    const Qt::MouseButton button = below(8) > 0 ? Qt::LeftButton : Qt::MiddleButton;
    const Qt::KeyboardModifiers held = oneOf(monkeyModifiers);
    std::vector<QPoint> way(1 + below(3));
    std::ranges::generate(way, [&] { return placeIn(widget); });
    QTest::mousePress(handle.data(), button, held, way.front());
    for (const QPoint& place : way) {
        if (handle)
            QTest::mouseMove(handle.data(), place);
    }
    if (handle)
        QTest::mouseRelease(handle.data(), button, held, way.back());
}

/// In the coordinates of its window.
QPoint Monkey::placeIn(const QWidget& widget)
{
    const QRect seen = widget.visibleRegion().boundingRect().adjusted(1, 1, -1, -1);
    const auto x = int(below(std::max(seen.width(), 1)));
    const auto y = int(below(std::max(seen.height(), 1)));
    return widget.mapTo(widget.window(), seen.topLeft() + QPoint(x, y));
}

} // namespace volery
