\\ Pairings on the Duursma-Lee curves y^2 = x^p - x + d over GF(p^m). Usage: see common.gp.
\\ Curves: h5-89 (genus 2), h7-29 (genus 3); h5-minus and h5-plus are small self-check curves,
\\ one for each of the two group orders. Sources: E. Lee, H.-S. Lee and C.-M. Park, section V;
\\ P. Barreto, S. Galbraith, C. O hEigeartaigh and M. Scott, section 8.
\\
\\ A divisor is Identity or its Mumford form [u, v]. Inputs range over the whole Jacobian, of
\\ order N, because a degenerate divisor rarely has order r.

default(debugmem, 0);
default(parisizemax, 10^9);
read("common.gp");

\\ [characteristic, base modulus, d, cofactor of r in N]
curvetable(name) =
{
  if (name == "h5-89",    [5, 'x^89 + 'x^3 + 1, 1,
                           71 * 8011 * 15131 * 101232724284574681 * 14542112049750708402496286411251],
      name == "h5-minus", [5, 'x^13 + 'x^6 + 1, 1, 71],
      name == "h5-plus",  [5, 'x^13 + 'x^6 + 1, 2, 11 * 131],
      name == "h7-29",    [7, 'x^29 + 3 * 'x + 1, -1, 113],
      require(0, Str("unknown curve ", name)));
}

\\ ---------------------------------------------------------------- the Jacobian

monic(f) = f / pollead(f);
degenerate(x0, y0) = ['x * BaseOne - x0, Pol(y0)];
negate(D) = if (D == Identity, D, [D[1], -D[2]]);

\\ Cantor's algorithm. Returns [A + B reduced, c, steps], where the function with divisor
\\ A + B - (A + B reduced) is c(x) times the product of (y - v(x)) / u(x) over [u, v] in steps.
cantor(A, B) =
{
  if (A == Identity, return([B, 1, []]));
  if (B == Identity, return([A, 1, []]));
  my([e1, e2, g] = gcdext(A[1], B[1]), s = A[2] + B[2], c1 = 1, c2 = 0, c = g, u, v, steps = []);
  if (s != 0, [c1, c2, c] = gcdext(g, s));
  u = monic(A[1] * B[1] / c^2);
  if (poldegree(u) == 0, return([Identity, monic(c), []]));
  v = Pol((c1 * (e1 * A[1] * B[2] + e2 * B[1] * A[2]) + c2 * (A[2] * B[2] + Rhs)) / c) % u;
  while (poldegree(u) > Genus,
    u = monic((Rhs - v^2) / u);
    steps = concat(steps, [[u, v]]);
    v = -v % u);
  [[u, Pol(v)], monic(c), steps];
}

plus(A, B) = cantor(A, B)[1];

times(n, D) =
{
  my(T = Identity);
  foreach(binary(n), bit, T = plus(T, T); if (bit, T = plus(T, D)));
  if (n < 0, negate(T), T);
}

\\ ---------------------------------------------------------------- Miller functions

\\ The point psi(x, y) = (rho - x, iota y), for all points of Q at once: its coordinates lie in
\\ K[x]/(u), so the norm down to K of a function's value is the product over those points.
distort(Q) = [Mod(Rho - 'x, Q[1] * Theta^0), Mod(Iota * Q[2], Q[1] * Theta^0)];
at(f, S) = subst(f, 'x, S[1]) * S[1]^0;
value(f) = norm(f[1]) / norm(f[2]);

\\ [G(S) as [numerator, denominator], A + B], with G monic at infinity.
joining(A, B, S) =
{
  my([C, c, steps] = cantor(A, B), top = at(c, S), bottom = S[1]^0);
  foreach(steps, row,
    my([u, v] = row);
    top *= (S[2] - at(v, S)) * if (poldegree(v) > Genus, -1 / pollead(v), 1);
    bottom *= at(u, S));
  [[top, bottom], C];
}

\\ f_{n,D}(S) for n > 0.
loop(n, D, S) =
{
  my(f = [1, 1], T = Identity, g);
  foreach(binary(n), bit,
    [g, T] = joining(T, T, S); f = [f[1]^2 * g[1], f[2]^2 * g[2]];
    if (bit, [g, T] = joining(T, D, S); f = [f[1] * g[1], f[2] * g[2]]));
  value(f);
}

\\ ---------------------------------------------------------------- pairings

tate(P, Q) = loop(Order, P, distort(Q))^FinalExp;

ate(P, Q) = loop(Size, P, distort(Q));

eta7(P, Q) = ate(P, Q)^(Size^7 - 1);

\\ The last factor of Theorem V.1: G for N < q^2, and G times its vertical for N > q^2.
closing(A, B, S) =
{
  my([g, C] = joining(A, B, S));
  value(g) * if (Sign > 0 && C != Identity, norm(at(C[1], S)), 1);
}

rate(P, Q) =
{
  my(S = distort(Q), a = Mu + 3 * Sign, b = Mu + Sign);
  (loop(a, P, S)^Size * loop(b, P, S) * closing(times(a * Size, P), times(b, P), S))^FinalExp;
}

\\ ---------------------------------------------------------------- inputs

\\ The point above x0 whose y is spelled first, or Identity if there is none.
pointabove(x0) =
{
  my(y0);
  if (!issquare(subst(Rhs, 'x, x0), &y0), return(Identity));
  degenerate(x0, if (cmp(hexof(y0), hexof(-y0)) < 0, y0, -y0));
}

\\ The first point with x = the generator of F plus an element of F, in counting order.
firstpoint() =
{
  for (i = 0, oo,
    my(D = pointabove(BaseGen + subst(Pol(digits(i, Char)), 'x, BaseGen)));
    if (D != Identity, return(D)));
}

randompoint() =
{
  my(D = Identity);
  while (D == Identity, D = pointabove(random(BaseGen)));
  if (random(2), negate(D), D);
}

randomdivisor() = times(2^32 + random(2^32), randompoint());

\\ In turn: two points, two general divisors, and the two mixed shapes.
drawpair(i) = [if (general, randomdivisor(), randompoint()) | general <- [[0, 0], [1, 1], [0, 1], [1, 0]][(i - 1) % 4 + 1]];

spell(D) =
{
  if (D == Identity, return([]));
  my([u, v] = D, n = poldegree(u));
  if (n == 1, [-polcoef(u, 0), polcoef(v, 0)], concat(Vec(u)[2 .. n + 1], vector(n, i, polcoef(v, n - i))));
}

specialpairs() =
{
  setrand(3);
  my(A = randompoint(), B = randompoint(), D = randomdivisor(), E = randomdivisor());
  [[A, B, "both degenerate"], [A, A, "degenerate, p = q"], [negate(A), A, "degenerate, p = -q"],
   [A, D, "p degenerate, q general"], [D, A, "p general, q degenerate"], [D, E, "both general"],
   [plus(A, B), A, "p is a sum of two points and q is one of them"],
   [plus(A, A), plus(B, B), "p and q are doubled points"]];
}

setup(name) =
{
  my([p, f, d, cofactor] = curvetable(name), artin = 'x^p - 'x + 2 * d, rho, iota, theta, basis);
  if (p == 5,
    theta = rho = ffgen(artin * Mod(1, p), 'th); iota = 2 * rho^0; basis = lowpowers(rho, p),
    [rho, iota] = compositum(p, artin, 'x^2 + 1); theta = rho + iota;
    basis = tensor(lowpowers(rho, p), [1, iota]));
  setfields(p, f, theta, basis);
  Rho = substfield(rho, Theta); Iota = substfield(iota, Theta);
  Genus = (p - 1) / 2; Embed = #basis; Size = p^BaseDegree; Mu = p^((BaseDegree + 1) / 2);
  CurveD = d; Rhs = ('x^p - 'x + d) * BaseOne;
  Order = polresultant(hyperellcharpoly(('x^p - 'x + d) * Mod(1, p)), 'x^BaseDegree - 1);
  Sign = sign(Order - Size^Genus); R = Order / cofactor; FinalExp = (Size^Embed - 1) / Order;

  spellP = spellQ = spell;
  GenP = GenQ = times(cofactor, firstpoint());

  my(e = 1 / Mod(p * Size^(p - 1), Order), a = Mu + 3 * Sign);
  Pairings = [["tate", tate, 1, "f_{N,p}(psi(q))^((Q^k-1)/N)"]];
  Pairings = concat(Pairings, if (p == 7,
    [["eta", eta7, lift(e), "f_{Q,p}(psi(q))^(Q^7-1)"]],
    [["ate", ate, lift(e), "f_{Q,p}(psi(q)), with f monic at infinity and no final exponentiation"],
     ["r-ate", rate, lift(Sign - (2 * Sign * Size + a) * FinalExp * e),
      Str("(f_{a,p}^Q * f_{b,p} * G_{[a*Q]p,[b]p}", if (Sign > 0, " * u_{[Q^2]p}", ""), ")(psi(q))^((Q^5-1)/N), a = ",
          a, ", b = ", Mu + Sign)]]));

  Facts = [["equation", Str("y^2 = x^", p, " - x + ", d % p)], ["genus", Genus], ["modulus", modulusfact(p, f)],
    ["order", Order], ["r", R], ["cofactor", cofactor], ["k", Embed],
    ["basis", if (p == 5, Str("rho^j at index j; rho^5 - rho + ", 2 * d, " = 0"),
                  Str("rho^j * i^l at index j + 7l; rho^7 - rho + ", 2 * d % p, " = 0, i^2 = -1"))],
    ["inputs", Str("any divisor classes over the base field; a point (x, y) is [x, y]; a Mumford pair (u, v) with ",
                   "deg u = n > 1 is the n lower coefficients of u, then the n of v, each highest first")],
    ["distortion_map", if (p == 5, "psi(x, y) = (rho - x, 2*y)", "psi(x, y) = (rho - x, i*y)")],
    ["notation", "Q is the size of the base field and N is order; e is taken modulo N; f, G and u are as in maths-other-pairings.md"],
    ["generator", hexlist(spell(GenP))]];
}

\\ ---------------------------------------------------------------- the closed forms

\\ [p](x, y) = (x^(p^2) + 2d, s y^(p^2)), with s = 1 for p = 1 mod 4 and s = -1 otherwise.
timesp(P, s = kronecker(-1, Char)) = [P[1]^(Char^2) + 2 * CurveD, s * P[2]^(Char^2)];

\\ [f_{p^n,P}(psi(Q)), [p^n]P] for points P and Q, in n base-p steps and without Cantor's algorithm.
pointloop(n, P, Q, verticals) =
{
  my(p = Char, xs = Rho - Q[1], ys = Iota * Q[2], f = 1);
  for (i = 1, n,
    f = f^p * ((xs - P[1]^p - CurveD)^((p + 1) / 2) - (-1)^((p + 1) / 2) * P[2]^p * ys);
    P = timesp(P);
    if (verticals, f /= xs - P[1]));
  [f, P];
}

\\ Example V.3: r-ate of two points from one loop of (m+1)/2 steps.
shortrate(P, Q) =
{
  my(S = distort(Q), [f, T] = pointloop((BaseDegree + 1) / 2, spell(P), spell(Q), 1));
  my(M = degenerate(T[1], T[2]), D = times(Sign, P), three = times(3, D), f1 = 1, f3 = loop(3, P, S), g, A);
  if (Sign < 0, f1 = 1 / norm(at(P[1], S)); f3 = 1 / (f3 * norm(at(three[1], S))));
  [g, A] = joining(M, three, S);
  ((f * f3 * value(g))^Size * f * f1 * closing(times(Size, A), plus(M, D), S))^FinalExp;
}

selfcheck(name) =
{
  setup(name); setrand(2);
  my(q = Size, A = randompoint(), B = randompoint(), D = randomdivisor(), E = randomdivisor());
  my(a = random(Order), b = random(Order), P = spell(A), t, moved, left, right);
  check(isprime(R), "r is prime");
  check(times(Order, A) == Identity && times(Order, D) == Identity, "N kills a point and a general divisor");
  check(GenP != Identity && times(R, GenP) == Identity, "the generator has order r");
  check(type(FinalExp) == "t_INT" && znorder(Mod(q, R), Embed) == Embed, "embedding degree");
  check(spell(times(Char, A)) == timesp(P), "closed form of [p]");
  check((spell(times(Char, A)) == timesp(P, -1)) == (Char == 7), "its sign is -1 only for p = 3 mod 4");

  t = allpairings(GenP, GenQ); moved = allpairings(times(a, GenP), times(b, GenQ));
  for (i = 1, #t,
    check(t[i] != 1 && t[i]^R == 1 && moved[i] == t[i]^(a * b),
          Str(Pairings[i][1], " is non-degenerate, bilinear and equals tate^e")));
  t = allpairings(A, B);
  left = allpairings(D, B)[1]; right = allpairings(A, E)[1];
  check(tate(plus(A, D), B) == t[1] * left && tate(A, plus(B, E)) == t[1] * right,
        "tate is additive across degenerate and general divisors");
  check(tate(B, A) == t[1], "tate is symmetric");

  if (Char == 7,
    check(Order == q^3 + 3 * q^2 + 3 * q + 1 + Sign * Mu * (q^2 + q + 1), "closed form of N");
    check(pointloop(BaseDegree, P, spell(B), 0)[1]^(q^7 - 1) == t[2], "the Duursma-Lee loop equals eta");
    return);
  check(Order == q^2 + (3 + Sign * Mu) * q + 1 + Sign * Mu, "closed form of N");
  check(FinalExp == (q - 1) * (q^2 + 3 * q + 1 - Sign * Mu * (q + 1)), "the final exponent needs a +1 that section VI omits");
  check(pointloop(BaseDegree, P, spell(B), 1)[1] == t[2], "the base-5 loop with its verticals equals ate");
  check(pointloop(BaseDegree, P, spell(B), 0)[1]^FinalExp != t[2]^FinalExp, "the verticals cannot be dropped");
  check(shortrate(A, B) == t[3], "Example V.3 equals r-ate");
}
