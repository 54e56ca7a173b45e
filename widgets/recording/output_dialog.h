#pragma once

#include <QDialog>

class QLabel;

namespace volery {

/// A dialog that sums its form up, and goes on only while the form is sound. It deletes itself.
class OutputDialog : public QDialog {
public:
    void accept() final;

protected:
    OutputDialog(const QString& title, const QString& verb, QWidget& window);

    /// For the subclass to place.
    QLabel* verdict() const { return verdict_; }
    QLayout* buttons() const { return buttons_; }

    void approve(const QString& summary);
    void refuse(const QString& reason);

    /// Closes the dialog once `proceed` has all that it needs, or shows why it must stay.
    void conclude(const QString& objection = {});

private:
    virtual void proceed() = 0;

    QLabel* verdict_;
    QLayout* buttons_;
    QPushButton* proceed_;
};

} // namespace volery
