set output "vicsek.svg"
set multiplot layout 1,2
set ylabel "polarisation"
set yrange [0:1]

set title "Angular noise, 400 agents"
set xlabel "η = 2π × noise"
set xrange [0:6.4]
plot "vicsek-angular.txt" with linespoints title "Volery", \
    "vicsek1995.csv" skip 1 using 1:2 "%lf,%lf" with points pointtype 4 pointsize 0.7 \
        title "1995 figure"

set title "Vectorial noise, 2,048 agents"
set xlabel "noise"
set xrange [0.5:0.7]
set xtics 0.05
plot "vicsek-vectorial.txt" with linespoints title "Volery"
unset multiplot
