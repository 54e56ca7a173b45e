#pragma once

#include "window_test.h"

#include <QAbstractButton>
#include <QLineEdit>
#include <QListView>
#include <QMessageBox>

#include <fstream>

namespace volery {

/// Opens and saves files as a user does.
class DialogsTest : public WindowTest {
protected:
    QString write(const QString& name, const std::string& text)
    {
        std::ofstream(folder.filePath(name).toStdString()) << text;
        return folder.filePath(name);
    }

    static Scenario read(const QString& file)
    {
        return loadScenario(file.toStdString(), Catalogue::installed().schemas()).scenario;
    }

    static void willChoose(const QString& file)
    {
        whenDialogOpens([file](QWidget& dialog) {
            dialog.findChild<QListView*>("listView")->clearSelection();
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(file);
            static_cast<QDialog&>(dialog).accept();
        });
    }

    static void willAnswer(QMessageBox::StandardButton answer)
    {
        whenDialogOpens([answer](QWidget& dialog) {
            if (const auto* box = qobject_cast<QMessageBox*>(&dialog))
                box->button(answer)->click();
            else
                willAnswer(answer);
        });
    }

    void openByDialog(const QString& file)
    {
        willChoose(file);
        press(Qt::Key_O, Qt::ControlModifier);
        settle();
    }

    void modify(const QString& noise = "3")
    {
        type("parameters.standard.noise", noise);
        press(Qt::Key_Return);
        settle();
    }
};

} // namespace volery
