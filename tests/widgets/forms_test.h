#pragma once

#include "dialogs_test.h"

#include <QComboBox>
#include <QLabel>
#include <QTest>

namespace volery {

/// Fills in dialogs, whose parts it finds by the names that a screen reader would say.
class FormsTest : public DialogsTest {
protected:
    template <typename Widget>
    static Widget& part(const QWidget& dialog, const QString& name)
    {
        for (Widget* each : dialog.findChildren<Widget*>()) {
            const auto* button = qobject_cast<QAbstractButton*>(each);
            if (each->isVisibleTo(&dialog)
                && (each->accessibleName() == name
                    || (button && button->text().remove('&') == name)))
                return *each;
        }
        throw std::runtime_error("Nothing is called " + name.toStdString());
    }

    static void fill(QWidget& dialog, const QString& name, const QString& text)
    {
        dialog.activateWindow();
        ASSERT_TRUE(eventually([&] { return dialog.isActiveWindow(); }));
        auto& field = part<QLineEdit>(dialog, name);
        ASSERT_TRUE(field.focusPolicy() & Qt::ClickFocus)
            << name.toStdString() << " cannot be clicked into.";
        field.setFocus();
        field.selectAll();
        QTest::keyClicks(&field, text);
        QTest::keyClick(&field, Qt::Key_Return);
    }

    static void choose(QWidget& dialog, const QString& name, const QString& choice)
    {
        auto& list = part<QComboBox>(dialog, name);
        const int index = list.findText(choice, Qt::MatchStartsWith);
        ASSERT_GE(index, 0) << choice.toStdString();
        const Qt::Key key = index > list.currentIndex() ? Qt::Key_Down : Qt::Key_Up;
        for (int presses = std::abs(index - list.currentIndex()); presses > 0; --presses)
            QTest::keyClick(&list, key);
    }

    static void click(QWidget& dialog, const QString& name)
    {
        auto& button = part<QAbstractButton>(dialog, name);
        QTest::mouseClick(&button, Qt::LeftButton, {}, {6, button.height() / 2});
    }

    static std::string verdictOf(const QWidget& dialog)
    {
        return dialog.findChild<QLabel*>("verdict")->text().toStdString();
    }
};

} // namespace volery
