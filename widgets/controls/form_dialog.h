#pragma once

#include <QDialog>

class QBoxLayout;
class QLabel;

namespace volery {

/// A dialog that sums its form up, and goes on only while the form is sound.
class FormDialog : public QDialog {
public:
    void accept() final;

protected:
    FormDialog(const QString& title, const QString& verb, QWidget& window);

    /// For the subclass to place.
    QLabel* verdict() const { return verdict_; }
    QBoxLayout* buttons() const { return buttons_; }

    /// It is enabled while the form is sound.
    QPushButton* proceedButton() const { return proceed_; }

    void approve(const QString& summary);
    void refuse(const QString& reason);

    /// Closes the dialog once `proceed` has all that it needs, or shows why it must stay.
    void conclude(const QString& objection = {});

private:
    virtual void proceed() = 0;

    QLabel* verdict_;
    QBoxLayout* buttons_;
    QPushButton* proceed_;
};

} // namespace volery
