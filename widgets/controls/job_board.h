#pragma once

#include "widgets/controls/job.h"

#include <QWidget>

#include <list>

namespace volery {

class JobCard;

/// Runs jobs, and shows how they are getting on at the foot of a widget.
class JobBoard : public QWidget {
    Q_OBJECT

public:
    explicit JobBoard(QWidget& over);

    /// Cancels the jobs that can be repeated, and waits for the others.
    ~JobBoard() override;

    void start(Job job);

    /// For a job that must first have something from the run, which may be busy. It counts as under
    /// way from now until the last copy of the function has gone. That starts it, unless cancelled.
    std::function<void(Job)> expect(const QString& activity, const std::filesystem::path& file);

    /// A card for progress that is not a job's. It replaces the cards of finished jobs, and stays
    /// until it is deleted.
    JobCard* addCard();

    bool isBusy() const;
    bool isWriting(const std::filesystem::path& file) const;

    /// What the jobs that can be repeated are doing.
    QStringList repeatable() const;
    void cancelRepeatable();

signals:
    void warned(const QString& text);
    void failed(const QString& text);
    void cancelPressed();
    void jobEnded(); ///< After any `failed`.

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* over, QEvent* event) override;

private:
    struct Running;

    Running& add(Job job);
    void carryOut(Running& running);
    void end(Running& running, const QString& result, const QString& failure);
    void place();

    std::list<std::unique_ptr<Running>> jobs_;
};

} // namespace volery
