#pragma once

#include "volery/sweep/sweep.h"
#include "widgets/experiment/variable_choices.h"

#include <QFrame>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QToolButton;

namespace volery {

/// One varied or derived value in the Experiment form: chosen from a list or typed as a path.
class VariableRow : public QFrame {
    Q_OBJECT

public:
    /// `choices` must outlive it.
    explicit VariableRow(const std::vector<VariableChoice>& choices);

    void display(const Variable& variable, bool isInStep);
    void display(const Derivation& derivation);

    /// Lists the choices again, after they have changed.
    void relist();

    void setFirst(bool isFirst);

    std::string path() const;

    /// In the order of the Tab key.
    QList<QWidget*> fields() const;

    /// Throws InputError.
    void addTo(Sweep& sweep) const;

signals:
    void changed();
    void removalWanted();

private:
    enum class Kind { Even, Logarithmic, List, Formula };

    Kind kind() const;
    void setKind(Kind kind);
    void setPath(const std::string& path);
    void setLevels(const Levels& levels);
    Levels levels() const;
    void arrange();

    const std::vector<VariableChoice>& choices_;
    QComboBox* variable_;
    QComboBox* kind_;
    QLineEdit* from_;
    QLineEdit* to_;
    QLineEdit* count_;
    QWidget* span_;
    QLineEdit* values_;
    QLineEdit* formula_;
    QCheckBox* inStep_;
    QToolButton* remove_;
    bool isFirst_ = true;
};

} // namespace volery
