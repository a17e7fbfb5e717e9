\\ Records whose p or q is on its curve but must be refused. Load it after the curve's own file:
\\
\\   echo 'outside("k7")' | gp -q -f prime_field.gp outside_subgroup.gp
\\   echo 'outside("tz2-79")' | gp -q -f trace_zero.gp outside_subgroup.gp

\\ A random point of E over the subfield of `size` elements. A trace from the whole field gives its x.
pointover(E, size) =
{
  my(z = E.a4);
  while (1,
    my(x = random(z), t = x, ys);
    for (i = 2, poldegree(z.mod) / logint(size, Char), t = t^size + x);
    ys = ellordinate(E, t);
    if (#ys && ys[1]^size == ys[1], return([t, ys[1]])));
}

\\ Rows [note, point]: any point; one of small order, where there is one; and each of those whose order
\\ is prime to r, added to the generator G. The order of the group divides n.
strays(E, G, size, n) =
{
  my(A = pointover(E, size), B = ellmul(E, A, R), rows = List());
  if (B == Identity, return([]));
  listput(rows, ["any point", A]);
  listput(rows, ["the generator plus a point of order prime to r", elladd(E, G, B)]);
  forprime(l = 2, 10^6,
    if (n % l, next);
    my(T = Identity);
    for (try = 1, 8, if (T == Identity, T = ellmul(E, pointover(E, size), n / l^valuation(n, l))));
    if (T == Identity, next);
    while (ellmul(E, T, l) != Identity, T = ellmul(E, T, l));
    listput(rows, [Str("a point of order ", l), T]);
    listput(rows, [Str("the generator plus a point of order ", l), elladd(E, G, T)]);
    if (#rows >= 6, break));
  Vec(rows);
}

outside(name) =
{
  setup(name); setrand(1);
  my(q = Char^BaseDegree, n = pointcount(Trace, q, if (#spellP(GenP) > 2, Deg, Embed)));
  my(ofp = strays(Curve, GenP, q^(#spellP(GenP) / 2), n), ofq = strays(CurveQ, GenQ, q^(#spellQ(GenQ) / 2), n));
  if (name == "k7",
    ofq = concat(ofq, [["a point of G1", GenP], ["order r, but in neither G1 nor G2", elladd(Curve, GenP, GenQ)]]));
  my(show = ((side, row, P, Q) -> print(json(List([["curve", name], ["outside", side], ["note", row[1]],
                                                  ["p", hexlist(spellP(P))], ["q", hexlist(spellQ(Q))]])))));
  foreach(ofp, row, show("p", row, row[2], GenQ));
  foreach(ofq, row, show("q", row, GenP, row[2]));
}
