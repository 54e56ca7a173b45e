sizes = "10 30 50 100 200"
share(size) = $1 == word(sizes, size) + 0 ? $2 / $1 : NaN

set terminal svg size 860,380 font "sans-serif,13" background "white"
set output "leadership.svg"
set multiplot layout 1,2 title "Lines: Couzin et al. (2005). Dots: Volery."
set xlabel "informed share of the group"
set logscale x
set xrange [0.004:1.05]
set datafile missing NaN

do for [measure = 1:2] {
    set ylabel word("accuracy elongation", measure)
    set yrange [0:(measure == 1 ? 1 : 8)]
    if (measure == 1) { set key bottom right title "agents" } else { unset key }
    plot for [size = 1:5] "leadership.txt" using (share(size)):2 + measure \
            with lines linetype size linewidth 1.3 title word(sizes, size), \
        for [size = 1:5] "leadership.txt" using (share(size)):4 + measure \
            with points linetype size notitle
}
unset multiplot
