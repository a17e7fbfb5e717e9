\\ The fast pairing algorithms of maths-small-characteristic.md, written in base-field operations
\\ and checked against the definitions in small_char.gp. Run from this folder (PARI/GP 2.15):
\\
\\   gp -q -f fast_loops.gp                  toy fields of every residue class, and the errata
\\   CURVE=h2-367 gp -q -f fast_loops.gp     ../../vectors/h2-367.jsonl, then the operation counts
\\   fl_library = 1; read("fast_loops.gp");  load the functions, run nothing
\\
\\ Above the line "checks", every `if` tests a curve constant, a loop index or an operand's type,
\\ never a value; only `choose` differs between lanes. A failed check gives exit status 1.

sc_library = 1; read("small_char.gp");

\\ ---------------------------------------------------------------- GF(q) and GF(q^2)
\\ A "pair" a0 + a1*s is an element of GF(q^2): s^2 = s + 1 in characteristic 2, and s^2 = -1
\\ (s is sigma) in characteristic 3. A "twin" a0 + a1*th has th^2 = th + TAU, with TAU a bit of
\\ the lane; it holds a coordinate of both points of a general divisor.
\\ Sums, selections and products by 0, 1, -1 are not counted.

resetCounts() = nM = nS = nR = nI = 0;   \\ products, p-th powers, p-th roots, inversions
use(C) =
  ONE = C.one; CH = C.ch; DEG = C.m; CONST = C.b; MU = C.mu; ROOT = fffrobenius(C.z, C.m - 1); resetCounts();
choose(bit, a, b) = if (bit, a, b);      \\ (mask & a) | (~mask & b)

pair(a0, a1, name = 's) = Pol([ONE * a1, ONE * a0], name);
twin(a0, a1) = pair(a0, a1, 'th);
isPair(a) = type(a) == "t_POL";          \\ or a twin
re(a) = ONE * polcoef(a, 0);
im(a) = ONE * polcoef(a, 1);
timesS(a) = if (CH == 2, pair(im(a), re(a) + im(a)), pair(-im(a), re(a)));
carry(a, v) = if (variable(a) == 's, v, choose(TAU, v, 0));
conj2(a) = if (CH == 2, pair(re(a) + carry(a, im(a)), im(a), variable(a)), pair(re(a), -im(a)));

\\ 1M in GF(q); 2M if one operand is a pair or a twin; 3M if both are.
mul(a, b) =
{
  if (!isPair(a), return(if (isPair(b), mul(b, a), nM++; ONE * a * b)));
  if (!isPair(b), return(pair(mul(re(a), b), mul(im(a), b), variable(a))));
  my(lo = mul(re(a), re(b)), hi = mul(im(a), im(b)), mid = mul(re(a) + im(a), re(b) + im(b)));
  if (CH == 2, pair(lo + carry(a, hi), mid + lo, variable(a)), pair(lo - hi, mid - lo - hi));
}

\\ a^(p^n), for a in GF(q), a pair or a twin; n < 0 takes roots.
pw(a, n = 1) =
{
  if (isPair(a), a = pair(pw(re(a), n), pw(im(a), n), variable(a)); return(if (n % 2, conj2(a), a)));
  a *= ONE;
  for (i = 1, n, a = a^CH; nS++);
  for (i = 1, -n, a = ffmap(ROOT, a); nR++);
  a;
}

inv(a) = nI++; (ONE * a)^(CH^DEG - 2);   \\ sends 0 to 0
inv2(a) = mul(conj2(a), inv(pw(re(a)) + mul(re(a) + im(a), im(a))));   \\ characteristic 2: 3M + I

\\ An element of GF(q^k) is a nested list of pairs. These act on its GF(q) coefficients alone.
coefficientPower(F, n) =
  if (isPair(F), pair(pw(re(F), n), pw(im(F), n)), apply(a -> coefficientPower(a, n), F));
flatten(F) = if (isPair(F), [re(F), im(F)], concat(apply(flatten, F)));

\\ ---------------------------------------------------------------- e2: GF(q^4), [A, B] = A + B*t

\\ The basis raised to the power 2^n, the coefficients kept: additions only.
twist4(F, n) = for (i = 1, n % 4, F = [conj2(F[1]) + timesS(conj2(F[2])), conj2(F[2])]); F;
pw4(F, n) = twist4(coefficientPower(F, n), n);   \\ F^(2^n)
frob4(F, n) = twist4(F, n * DEG);                \\ F^(q^n)

karatsuba4(lo, hi, mid) = [lo + timesS(hi), mid + lo];
mul4(F, G) = karatsuba4(mul(F[1], G[1]), mul(F[2], G[2]), mul(F[1] + F[2], G[1] + G[2]));   \\ 9M

\\ F * (c + t): 6M.
e2MulLine(F, c) = [mul(F[1], c) + timesS(F[2]), F[1] + F[2] + mul(F[2], c)];

\\ F * (c + (e + s)*t), e in GF(q): 8M.
e2MulQuad(F, c, e) =
  karatsuba4(mul(F[1], c), mul(F[2], e) + timesS(F[2]), mul(F[1] + F[2], c + pair(e, 1)));

\\ The tangent at (X, Y), at psi(Q), is c + t: returns c. 1M.
e2Tangent(X, Y, xQ, yQ) = my(l = pw(X) + 1); pair(mul(l, xQ + 1) + pw(Y) + yQ + CONST, l + xQ);

\\ The line through -P and -[q]P, at psi(Q), is c + t: returns c. 1M.
e2Chord(xP, yP, xQ, yQ) =
  my(l = xP + (DEG % 4 == 3)); pair(mul(l, xP + xQ + 1) + yP + yQ + 1, l + xQ);

\\ f_{4,V}(psi(Q)) = c + (e + s)*t up to a factor in GF(q^2), where (X, Y) = [2]V: returns [c, e]. 2M.
e2Quad(X, Y, xQ, yQ) =
{
  my(e = X + xQ + 1, w = mul(X, xQ + 1), d = Y + yQ);
  [pair(pw(w + xQ) + mul(e, d), w + pw(e) + X + d + 1), e];
}

e2Double(X, Y) = X = pw(X, 2); [X + 1, pw(Y, 2) + X];

\\ f_{T,P}(psi(Q)) without square roots: 10M for every two doublings.
e2Miller(xP, yP, xQ, yQ) =
{
  my(n = (DEG + 1) / 2, X = xP, Y = yP + (MU == 1), F, c, e);
  if (n % 2, F = [e2Tangent(X, Y, xQ, yQ), pair(1, 0)]; [X, Y] = e2Double(X, Y));
  [X, Y] = e2Double(X, Y);
  for (i = 1, n \ 2,
    [c, e] = e2Quad(X, Y, xQ, yQ);
    F = if (i == 1 && n % 2 == 0, [c, pair(e, 1)], e2MulQuad(pw4(F, 2), c, e));
    X = pw(X, 4); Y = pw(Y, 4) + 1);
  e2MulLine(F, e2Chord(xP, yP, xQ, yQ));
}

\\ The same value with the factors taken last to first, so that F is never squared.
e2MillerRoots(xP, yP, xQ, yQ) =
{
  my(n = (DEG + 1) / 2, X = pw(xP, -1), Y = pw(yP, -1) + (MU == 1), c, e,
     F = [e2Chord(xP, yP, xQ, yQ), pair(1, 0)]);
  for (i = 1, (n - 1) % 4, Y += X; X += 1);
  for (j = 1, n \ 2,
    [c, e] = e2Quad(X, Y, xQ, yQ);
    F = e2MulQuad(F, c, e);
    X = pw(X, -2); Y = pw(Y, -2); xQ = pw(xQ, 2); yQ = pw(yQ, 2));
  if (n % 2, e2MulLine(F, e2Tangent(X, Y, xQ, yQ)), F);
}

\\ The published loop, one doubling at a time: 7M each.
e2MillerPlain(xP, yP, xQ, yQ) =
{
  my(X = xP, Y = yP + (MU == 1), F = [e2Tangent(X, Y, xQ, yQ), pair(1, 0)]);
  for (i = 1, (DEG - 1) / 2,
    [X, Y] = e2Double(X, Y);
    F = e2MulLine(pw4(F, 1), e2Tangent(X, Y, xQ, yQ)));
  e2MulLine(F, e2Chord(xP, yP, xQ, yQ));
}

\\ F^((q^2 - 1)(q + 1 - mu*2^((m+1)/2))). After the first factor, 1/U = frob4(U, 2). 30M + I.
e2Final(F) =
{
  my(n = inv2(mul(F[1], F[1] + F[2]) + timesS(pw(F[2]))),
     U = apply(a -> mul(a, n), pw4(frob4(F, 2), 1)));
  mul4(mul4(U, frob4(U, 1)), frob4(pw4(U, (DEG + 1) / 2), 1 + MU));
}

\\ [tate, eta, eta-t, r-ate] from eta-t.
e2All(V) = [frob4(V, 1), pw4(V, -1), V, frob4(pw4(V, (DEG - 1) / 2), 1 + MU)];

\\ ---------------------------------------------------------------- e3: GF(q^6), [A0, A1, A2] in powers of rho

twist6(F, n) =
{
  my(c = n * CONST % 3);   \\ rho^(3^n) = rho + c
  F = [F[1] + c * F[2] + c^2 * F[3], F[2] - c * F[3], F[3]];
  if (n % 2, apply(conj2, F), F);
}
pw6(F, n) = twist6(coefficientPower(F, n), n);   \\ F^(3^n)
frob6(F, n) = twist6(F, n * DEG);                \\ F^(q^n)
foldRho(c) = [c[1] + CONST * c[4], c[2] + c[4] + CONST * c[5], c[3] + c[5]];

\\ Values at rho = 1, -1, sigma, -sigma, infinity; then the inverse transform. 15M.
e3Values(F) =
{
  my(even = F[1] + F[3], odd = F[1] - F[3], r = timesS(F[2]));
  [even + F[2], even - F[2], odd + r, odd - r, F[3]];
}
mul6(F, G) =
{
  my(a = e3Values(F), b = e3Values(G), p = vector(5, i, mul(a[i], b[i])),
     s1 = p[1] + p[2], d1 = p[1] - p[2], s2 = p[3] + p[4], d2 = timesS(p[3] - p[4]));
  foldRho([s1 + s2 - p[5], d1 - d2, s1 - s2, d1 + d2, p[5]]);
}

\\ GF(q^3), for the final exponentiation only: 6M, and 12M + I.
mul3(a, b) =
{
  my(p = vector(3, i, mul(a[i], b[i])), cross = (i, j) -> mul(a[i] + a[j], b[i] + b[j]) - p[i] - p[j]);
  foldRho([p[1], cross(1, 2), cross(1, 3) + p[2], cross(2, 3), p[3]]);
}
inv3(a) =
{
  my(c = mul3(twist6(a, 2), twist6(a, 4)),
     n = inv(mul(a[1], c[1]) + CONST * (mul(a[2], c[3]) + mul(a[3], c[2]))));
  apply(v -> mul(v, n), c);
}

\\ f_{3,V}(psi(Q)) for V = (X, Y). 2M.
e3Triple(X, Y, xQ, yQ) =
  my(u = pw(X) + xQ + CONST); [pair(-mul(u, u), mul(pw(Y), yQ)), pair(-u, 0), pair(-1, 0)];

\\ The line through -P and -[q]P, at psi(Q). 1M.
e3Chord(xP, yP, xQ, yQ) =
  my(l = DEG * CONST * yP); [pair(yP + mul(l, xP + xQ), yQ), pair(-l, 0), pair(0, 0)];

\\ f_{9,V}(psi(Q)) up to a factor in GF(q^3), where (X, Y) = [3]V. 6M.
e3Nine(X, Y, xQ, yQ) =
{
  my(u = X + xQ, u3 = pw(u), r = u3 - u - CONST, ur = mul(u, r),
     n = mul(Y, yQ), nn = mul(n, n), nu = mul(n, u));
  [pair(CONST - u3 + mul(u, nn - ur), mul(nu, u) + pw(n) - n), pair(1 - ur - nn, nu), pair(-r, n)];
}

e3TriplePoint(X, Y) = [pw(X, 2) - CONST, -pw(Y, 2)];

\\ f_{T,P}(psi(Q)) without cube roots: 21M for every two triplings.
e3Miller(xP, yP, xQ, yQ) =
{
  my(n = (DEG + 1) / 2, X = xP, Y = -MU * yP, F, H);
  if (n % 2, F = e3Triple(X, Y, xQ, yQ); [X, Y] = e3TriplePoint(X, Y));
  [X, Y] = e3TriplePoint(X, Y);
  for (i = 1, n \ 2,
    H = e3Nine(X, Y, xQ, yQ);
    F = if (i == 1 && n % 2 == 0, H, mul6(pw6(F, 2), H));
    X = pw(X, 4) + CONST; Y = pw(Y, 4));
  mul6(F, e3Chord(xP, yP, xQ, yQ));
}

\\ The same value with the factors taken last to first, so that F is never cubed.
e3MillerRoots(xP, yP, xQ, yQ) =
{
  my(n = (DEG + 1) / 2, X = pw(xP, -1) - (n - 1) * CONST, Y = (-1)^n * MU * pw(yP, -1),
     F = e3Chord(xP, yP, xQ, yQ));
  for (j = 1, n \ 2,
    F = mul6(F, e3Nine(X, Y, xQ, yQ));
    X = pw(X, -2); Y = pw(Y, -2); xQ = pw(xQ, 2); yQ = pw(yQ, 2));
  if (n % 2, mul6(F, e3Triple(X, Y, xQ, yQ)), F);
}

\\ F^((q^3 - 1)(q + 1)(q + 1 - mu*3^((m+1)/2))). After the first factor, 1/U = frob6(U, 3). 87M + I.
e3Final(F) =
{
  my(a = apply(re, F), b = apply(im, F), aa = mul3(a, a), bb = mul3(b, b), n = inv3(aa + bb),
     u0 = mul3(aa - bb, n), u1 = mul3(mul3(a, b), n), U = vector(3, i, pair(u0[i], u1[i])));
  U = mul6(U, frob6(U, 1));
  mul6(mul6(U, frob6(U, 1)), frob6(pw6(U, (DEG + 1) / 2), 3 * (MU == 1)));
}

\\ [tate, eta, eta-t, r-ate] from eta-t.
e3All(V) =
{
  my(t = frob6(pw6(V, (DEG - 1) / 2), 1 + 3 * (MU == 1)));
  [t, frob6(pw6(t, -1), 4), V, frob6(t, 5)];
}

\\ ---------------------------------------------------------------- h2: GF(q^12)
\\ GF(q^6) is [A0, A1, A2] in powers of g = w^2 + w, g^3 = g^2 + 1, over GF(q^2) with s = w + g^2.
\\ GF(q^12) is [F0, F1] = F0 + F1*s0, with s0^2 = s0 + kappa and kappa = g^2*w.

timesG(A) = [A[3], A[1], A[2] + A[3]];
timesKappa(A) = A = timesG(timesG(A)); timesG(timesG(A)) + apply(timesS, A);
twistG(A) = apply(conj2, [A[1] + A[3], A[3], A[2] + A[3]]);   \\ s -> s^2, g -> g^2
twist12(F, n) = for (i = 1, n % 12, F = apply(twistG, F); F[1] += timesKappa(F[2])); F;
pw12(F, n) = twist12(coefficientPower(F, n), n);   \\ F^(2^n)
frob12(F, n) = twist12(F, n * DEG);                \\ F^(q^n)
conj12(F) = [F[1] + F[2], F[2]];                   \\ F^(q^6)
one12() = [[pair(1, 0), pair(0, 0), pair(0, 0)], vector(3, i, pair(0, 0))];

\\ The three-point transform over GF(4): values at 1, s, s^2.
transform(a, b, c) = my(r = timesS(b + c)); [a + b + c, a + c + r, a + b + r];

\\ Values at g = 0, 1, s, s^2, infinity. 15M; 14M if B[3] is in GF(q); 13M if A[3] is too.
mulG(A, B) =
{
  my(a = transform(A[1], A[2], A[3]), b = transform(B[1], B[2], B[3]),
     c0 = mul(A[1], B[1]), c4 = mul(A[3], B[3]),
     d = transform(mul(a[1], b[1]), mul(a[3], b[3]), mul(a[2], b[2])));
  [d[1] + c4, d[2], d[3] + d[1] + c0 + c4];
}

karatsuba12(lo, hi, mid) = [lo + timesKappa(hi), mid + lo];
mul12(F, G) = karatsuba12(mulG(F[1], G[1]), mulG(F[2], G[2]), mulG(F[1] + F[2], G[1] + G[2]));   \\ 45M

\\ A sparse element h = [c0, c1, c2, c3, c4, a, n] is (c0 + c1*s) + (c2 + c3*s)*g + c4*g^2 + (a + n*g)*s0,
\\ where n is a constant 0 or 1. These are its two halves, and their sum.
lowHalf(h) = [pair(h[1], h[2]), pair(h[3], h[4]), h[5]];
highHalf(h) = [pair(h[6], 0), pair(h[7], 0), 0];
halfSum(h) = lowHalf(h) + highHalf(h);
dense(h) = [apply(v -> v + pair(0, 0), A) | A <- [lowHalf(h), highHalf(h)]];

\\ F * h: 14 + 6 + 14 = 34M.
mulSparse(F, h) =
{
  my(hi = apply(v -> mul(v, h[6]), F[2]) + h[7] * timesG(F[2]));
  karatsuba12(mulG(F[1], lowHalf(h)), hi, mulG(F[1] + F[2], halfSum(h)));
}

\\ h * k, both sparse with the same n: 13 + 1 + 13 = 27M.
sparseProduct(h, k) =
{
  my(hi = [pair(mul(h[6], k[6]), 0), pair(h[7] * (h[6] + k[6]), 0), pair(h[7], 0)]);
  karatsuba12(mulG(lowHalf(h), lowHalf(k)), hi, mulG(halfSum(h), halfSum(k)));
}

\\ F * h; if h = h0 + h1*th is made of twins, F times its norm h0*(h0 + h1) + TAU*h1^2: 27 + 45 = 72M.
h2Accumulate(F, h) =
{
  if (!isPair(h[1]), return(mulSparse(F, h)));
  my(h0 = apply(re, h), h1 = apply(im, h), norm = sparseProduct(h0, h0 + h1));
  mul12(F, choose(TAU, norm + pw12(dense(h1), 1), norm));
}

\\ From a value in the working basis to the twelve coefficients of the stated basis.
h2Output(F) =
{
  concat(vector(2, i, my([a, b, c, d, e, f] = flatten(F[i]));
    [a + d + f, b + c + f, b + c + e, d + f, b + d + e + f, f]));
}

h2Octuple(X, Y) = X = pw(X, 6); [X + 1, pw(Y, 6) + pw(X) + 1];

\\ f_{8,R}(psi(Q)) up to a factor in GF(q^6), sparse, where (X, Y) = (xR^8, yR^8). Four products.
h2Oct(X, Y, xQ, yQ) =
{
  my(e = X + xQ, e2 = pw(e), e3 = mul(e, e2), a = e2 + e + 1, k = pw(e2) + e3 + e,
     w = mul(pw(X) + X, pw(xQ) + xQ), c = pw(mul(X, xQ)) + Y + yQ + CONST);
  [mul(a, c + 1) + pw(w), k, k + c, e2 + 1, w + e3 + e2 + e, a, 1];
}

\\ y + b3*x^3 + b2*x^2 + b1*x + b0 at psi(Q), sparse, for a constant b3 = 0 or 1. Two products.
h2Line(b3, b2, b1, b0, xQ, yQ) =
{
  my(xx = pw(xQ), z = b2 + b1 + b3 * (xx + xQ));
  [mul(mul(b3 * xQ + b2, xQ) + b1, xQ) + b0 + b3 + yQ + xx, z + xx + b3, xx + b2 + b3 * (xQ + 1), b3, z + xQ, 1, 0];
}

\\ A slot is [xP, yP, xQ, yQ]. DD, DG and GD need one slot, GG needs two.

\\ The slots with P's coordinates raised to the power 8, and P negated if flip is 1.
h2Start(slots, flip) = [[pw(S[1], 3), pw(S[2], 3) + flip, S[3], S[4]] | S <- slots];

\\ n octuplings.
h2Loop(F, slots, n) =
{
  for (i = 1, n,
    F = pw12(F, 3);
    for (j = 1, #slots,
      my([X, Y, xQ, yQ] = slots[j]);
      F = h2Accumulate(F, h2Oct(X, Y, xQ, yQ));
      slots[j] = concat(h2Octuple(X, Y), [xQ, yQ])));
  [F, slots];
}

\\ F times, for each slot, the function of h2Line whose [b3, b2, b1, b0] is rule(X, Y).
h2Close(F, slots, rule) =
  foreach(slots, S, F = h2Accumulate(F, call(h2Line, concat(rule(S[1], S[2]), S[3..4])))); F;

\\ f_{4,R}, given (X, Y) = (xR^8, yR^8).
h2FourRule(X, Y) = my(root = pw(X, -1)); [1, X + root, root, pw(Y, -1)];

\\ y + a quadratic in x that vanishes twice at V, given (X, Y) = (xV^2, yV^2).
h2TangentRule(X, Y) = my(square = pw(X)); [0, X, square + X, Y + square + CONST];

\\ f_{T,P}(psi(Q)): (m - 1)/2 octuplings, then f_4.
h2MillerEtaT(slots) =
  my([F, R] = h2Loop(one12(), h2Start(slots, MU == 1), (DEG - 1) / 2)); h2Close(pw12(F, 2), R, h2FourRule);

\\ The Miller value of opt-eta: 2n octuplings, n the integer nearest m/6.
h2MillerOptimal(slots) =
{
  my(n = (DEG + 1) \ 6, [A, R] = h2Loop(one12(), h2Start(slots, 0), n), F = h2Loop(A, R, n)[1]);
  if (MU == -1, A = conj12(A));
  if (DEG % 6 == 1, F = pw12(F, 1));
  F = mul12(frob12(mul12(F, A), 3), A);
  if (DEG % 6 == 1,
    h2Close(F, slots, (X, Y) -> h2TangentRule(pw(X, -1) + 1, pw(Y, -1) + X + n + (DEG + 1) / 2)),
    pw12(h2Close(F, slots, (X, Y) -> h2TangentRule(pw(X), pw(Y))), -1));
}

\\ F^(q^6 - 1); after it, 1/U = conj12(U). 87M + I.
h2Unitary(F) =
{
  my(n = mulG(F[1], F[1] + F[2]) + timesKappa(twistG(coefficientPower(F[2], 1))),
     n4 = twistG(twistG(n)), c = mulG(n4, twistG(twistG(n4))), scale = inv2(mulG(n, c)[1]));
  c = apply(v -> mul(v, scale), c);
  apply(A -> mulG(A, c), pw12(conj12(F), 1));
}

\\ U^(-mu*2^((m+1)/2)) for a unitary U.
h2HalfPower(U) = U = pw12(U, (DEG + 1) / 2); if (MU == 1, conj12(U), U);

\\ F^((q^6 - 1)(q^2 + 1)(q^2 + (q + 1)(1 - mu*2^((m+1)/2)))). 267M + I.
h2Final(F) =
{
  my(U = h2Unitary(F), V = mul12(U, frob12(U, 2)), W = mul12(V, frob12(V, 1)));
  mul12(mul12(frob12(V, 2), W), h2HalfPower(W));
}

\\ tate straight from the Miller value of eta-t. 177M + I.
h2TateFinal(F) = my(U = h2Unitary(F)); mul12(mul12(frob12(U, 3), conj12(U)), frob12(h2HalfPower(U), 4));

\\ [tate, eta, eta-t, opt-eta] from opt-eta.
h2All(V) =
{
  my(t = mul12(V, mul12(frob12(V, 5), frob12(V, 10))), u = frob12(t, 9));
  [t, pw12(u, -1), mul12(mul12(u, frob12(u, 1)), h2HalfPower(u)), V];
}

\\ [x, y, tau]: the two points of (x^2 + u1*x + u0, v1*x + v0) as twins, whatever its shape. 4M + I.
h2Split(u1, u0, v1, v0) =
{
  my(c = mul(u0, pw(inv(u1))), h = c, X);
  for (i = 1, (DEG - 1) / 2, h = pw(h, 2) + c);   \\ half-trace: h^2 + h = c + Tr(c)
  X = twin(choose(u1 == 0, pw(u0, -1), mul(u1, h)), u1);
  [X, mul(X, v1) + v0, pw(h) + h + c == 1];
}

\\ [x, y, tau] from the 0, 2 or 4 coordinates c, for a kernel that takes general divisors on this
\\ side (wide) or only points. In a wide kernel a point stands for twice itself.
h2Argument(c, wide) =
{
  my(v = ONE * Vec(c, 4));
  if (wide, choose(#c == 4, call(h2Split, v), [twin(v[1], 0), twin(v[2], 0), 0]), [v[1], v[2], 0]);
}

\\ Sets TAU. For GG, sorts the four pairs of points into two slots that each hold two conjugate pairs.
h2Slots(P, Q) =
{
  TAU = P[3] || Q[3];
  if (!isPair(P[1]) || !isPair(Q[1]), return([concat(P[1..2], Q[1..2])]));
  my(shift = (V, j) -> [a + j * im(a) | a <- V[1..2]],              \\ th -> th + j
     fix = (V, j) -> [twin(re(a) + j * im(a), 0) | a <- V[1..2]]);  \\ th -> j
  [concat(choose(P[3] < TAU, fix(P, j), P[1..2]), choose(Q[3] < TAU, fix(Q, j), shift(Q, j))) | j <- [0, 1]];
}

\\ One lane, from coordinates to Miller value. An identity computes on zeros.
h2Miller(loop, p, q, wideP, wideQ) =
{
  my(F = loop(h2Slots(h2Argument(p, wideP), h2Argument(q, wideQ))));
  if (wideP, F = choose(#p == 2, pw12(F, -1), F));
  if (wideQ, F = choose(#q == 2, pw12(F, -1), F));
  choose(#p && #q, F, one12());
}

\\ ---------------------------------------------------------------- checks

\\ Genus 1: an identity lane computes on (0, 1), and its result is replaced by 1.
ellipticValues(C, loop, p, q) =
{
  my(F = call(loop, concat(choose(#p, p, [0, 1] * ONE), choose(#q, q, [0, 1] * ONE))), V);
  check(flatten(F) != 0, "the Miller value is not zero");
  V = apply(flatten, if (CH == 2, e2All(e2Final(F)), e3All(e3Final(F))));
  choose(#p && #q, V, vector(4, i, ONE * Vec([1], C.k)));
}

loopsOf(C) = if (C.ch == 2, [e2Miller, e2MillerRoots, e2MillerPlain], [e3Miller, e3MillerRoots]);

\\ Every fast route to the four values `want`, from the coordinates p and q.
checkInput(C, p, q, want, note, alsoWide = 1) =
{
  my(label = Str(C.id, ", ", note));
  if (C.genus == 1,
    foreach(loopsOf(C), loop, check(ellipticValues(C, loop, p, q) == want, label));
    return);
  foreach(Set([[#p == 4, #q == 4], if (alsoWide, [1, 1], [#p == 4, #q == 4])]), wide,
    my(F = h2Miller(h2MillerEtaT, p, q, wide[1], wide[2]), G = h2Miller(h2MillerOptimal, p, q, wide[1], wide[2]));
    check(apply(h2Output, h2All(h2Final(G))) == want, Str("opt-eta, ", label));
    check(h2Output(h2Final(F)) == want[3], Str("eta-t, ", label));
    check(h2Output(h2TateFinal(F)) == want[1], Str("tate from eta-t, ", label)));
}

checkAgainstOracle(C, note, P, Q) =
{
  my(t = pairing(C, "tate", P, Q), want = [toBasis(C, t^tateExponent(C, n)) | n <- pairingNames(C)]);
  checkInput(C, coordinates(C, P), coordinates(C, Q), want, note);
}

checkToyCurve(C) =
  use(C); foreach(exceptionalInputs(C), input, checkAgainstOracle(C, input[1], input[2], input[3]));

\\ The hex list that follows "key": in a record.
field(C, line, key) =
  [unhex(C, h) | h <- eval(Str(strsplit(strsplit(line, Str("\"", key, "\": "))[2], "]")[1], "]"))];

checkFile(C, path, alsoWide = 0) =
{
  my(lines = readstr(path));
  use(C);
  foreach(lines, l,
    checkInput(C, field(C, l, "p"), field(C, l, "q"), [field(C, l, n) | n <- pairingNames(C)],
               "a stored record", alsoWide));
  #lines;
}

printCost(C, what, job) =
  resetCounts(); job(); print(C.id, "  ", what, ": ", nM, "M ", nS, "S ", nR, "R ", nI, "I");

printCosts(C) =
{
  my(c = vector(4, i, random(C.z)), names = ["no roots", "roots", "plain"], loops = loopsOf(C));
  use(C);
  if (C.genus == 1,
    for (i = 1, #loops,
      printCost(C, Str("eta-t, ", names[i]), () -> if (CH == 2, e2Final, e3Final)(call(loops[i], c))));
    return);
  foreach([["DD", 0, 0], ["DG", 0, 1], ["GD", 1, 0], ["GG", 1, 1]], s,
    foreach([["opt-eta", h2MillerOptimal], ["eta-t", h2MillerEtaT]], loop,
      printCost(C, Str(loop[1], " ", s[1]), () -> h2Final(h2Miller(loop[2], c, c, s[2], s[3])))));
}

\\ Every element of a tiny group on each side, against one fixed general element on the other.
checkWholeGroup(C) =
{
  my(G, t, v, D);
  use(C);
  until (#[1 | l <- factor(C.N)[, 1]~, weight(multiple(C, C.N / l, G)) == 0] == 0, G = randomClass(C));
  t = pairing(C, "tate", G, G); v = t^0; D = identity(C);
  for (i = 1, C.N,
    my(want = [toBasis(C, v^tateExponent(C, n)) | n <- pairingNames(C)]);
    checkInput(C, coordinates(C, D), coordinates(C, G), want, Str(i - 1, "G, G"), 0);
    checkInput(C, coordinates(C, G), coordinates(C, D), want, Str("G, ", i - 1, "G"), 0);
    D = add(C, D, G); v *= t);
}

\\ ---------------------------------------------------------------- errata
\\ The papers' algorithms in the oracle's arithmetic. BGOS and ABDE are named in the document.

up(C, a, n) = a^(C.ch^(n % C.m));
signedMu(C, P) = if (C.mu == 1, negate(C, P), P);

\\ BGOS Lemmas 7 and 8; Algorithm 3 is their case m = 3 mod 8.
bgosBinary(C, P, Q) =
{
  my([xP, yP] = coordinates(C, P), [xQ, yQ] = coordinates(C, Q), [one, s, t] = C.basis[1..3],
     v1 = (C.m % 4 == 1), v2 = (C.m % 8 > 4), l = xP + 1 - v1,
     f = l * (xP + xQ + 1) + yP + yQ + (C.mu == -1) + (l + xQ) * s + t);
  for (j = 0, (C.m - 1) / 2,
    my(u = xP + v1);
    xP = up(C, xP, -1); yP = up(C, yP, -1);
    f *= u * (xP + xQ + v1) + yP + yQ + (1 - v1) * xP + (u + xQ) * s + t + v2;
    xQ = xQ^2; yQ = yQ^2);
  f;
}

\\ BGOS Algorithm 2, for m = 1 mod 12.
bgosTernary(C, P, Q) =
{
  my(V = signedMu(C, P), [xP, yP] = coordinates(C, V), [xQ, yQ] = coordinates(C, Q), [one, sg, rho] = C.basis[1..3],
     f = millerAdd(C, [multiple(C, 3^((C.m + 1) / 2), V), one, one], [negate(C, P), one, one], distortion(C, Q))[2]);
  for (j = 0, (C.m - 1) / 2,
    my(u = xP + xQ + C.b);
    f *= sg * yP * yQ - u^2 - rho * u - rho^2;
    xP = up(C, xP, -1); yP = up(C, yP, -1); xQ = xQ^3; yQ = yQ^3);
  f;
}

\\ The loop of BGOS Algorithm 4, with its constant gamma.
bgosOctuplings(C, P, Q, gam) =
{
  my([xP, yP] = coordinates(C, P), [xQ, yQ] = coordinates(C, Q), w = C.basis[2], s0 = C.basis[7]);
  prod(i = 0, (C.m - 3) / 2,
    my(k = (3 * C.m - 9) / 2 - 3*i, l = (3 * C.m - 3) / 2 + 3*i,
       [q1, q2, q3] = [up(C, xQ, k + j) | j <- [0..2]], [p4, p5, p6] = [up(C, xP, l + j) | j <- [0..2]],
       alpha = up(C, yQ, k + 1) + (p4 + 1 + q3) * q2 + (p4 + p5) * q3 + up(C, yP, l) + gam
               + (q3 + q2) * w + (q3 + p4 + 1) * w^2 + (p4 + p5) * w^4 + s0,
       beta = up(C, yQ, k) + (p5 + p6) * q1 + up(C, yP, l + 1) + p6 * (p5 + q2) + p5 + gam
              + (p5 + p6) * w + (q1 + p6 + 1) * w^2 + (q2 + q1) * w^4 + s0);
    alpha * beta);
}

\\ All of BGOS Algorithm 4, for m = 7 mod 24 and d = 0.
bgosGenusTwo(C, P, Q) =
{
  my([xP, yP] = coordinates(C, P), [xQ, yQ] = coordinates(C, Q), q = C.q,
     X = up(C, xP, -3) + 1, Y = up(C, yP, -3) + up(C, xP, -2), t = yQ + xQ^2 * (1 + xQ + X^8 + X^4) + X^4 * xQ + Y^4,
     f = bgosOctuplings(C, P, Q, 0)^4 * fromBasis(C, [t, xQ^2 + X^4, X^8 + X^4, 1, xQ^2 + xQ, 0, 1]));
  (frobenius(C, f, 6) / f)^(q^3 - q^4 * 2^((C.m + 1) / 2) - 1);
}

\\ ABDE Algorithms 1 and 2, reading g1 in line 6 as G1.
abde(C, P, Q) =
{
  my(E = distortion(C, Q), one = C.basis[1], n = 8^((C.m + 1) \ 6), A = millerState(C, C.mu * n, P, E),
     B = millerState(C, C.mu * n, A[1], E), D = [P, one, one]);
  B[2] *= valueOf(A)^(C.mu * n);
  if (C.m % 6 == 1, B = millerAdd(C, B, B, E), D = millerAdd(C, D, D, E));
  finalPower(C, frobenius(C, valueOf(millerAdd(C, B, A, E)), 3) * valueOf(millerAdd(C, A, D, E)));
}

checkErrata(C) =
{
  my(P = randomPoint(C), Q = randomPoint(C), v = pairing(C, "eta-t", P, Q), t = pairing(C, "tate", P, Q),
     q = C.q, a = halfPower(C), T = etaTLoop(C), say = (ok, what) -> check(ok, Str(C.id, ", ", what)));
  if (C.family == "e2",
    say(finalPower(C, bgosBinary(C, signedMu(C, P), Q)) == v, "Lemmas 7 and 8, P negated first");
    if (C.m % 8 == 3,
      my(printed = bgosBinary(C, P, Q)^((q^2 - 1) * (q - 2 * abs(a) + 1)));
      say(if (C.b == 1, printed == 1 / v, printed^C.N != 1), "Algorithm 3 as printed")));
  if (C.family == "e3",
    say(frobenius(C, v^-a, 5) * v^(-3*a - 2) == t, "tate from eta-t, section 5.2");
    if (C.m % 12 == 1, say(finalPower(C, bgosTernary(C, P, Q)) == v, "Algorithm 2")));
  if (C.family == "h2",
    my(D = randomWithShape(C, 1), [u1, u0, v1, v0] = coordinates(C, D), w = C.basis[2], i = w^4 + w^2 + w,
       f = finalPower(C, miller(C, 8^((C.m - 1) / 2), P, distortion(C, Q))));
    say(coordinates(C, multiple(C, 8, D)) == [c^64 | c <- [u1, u1 + u0 + 1, v1 + u1, u1 + u0 + v1 + v0 + 1]],
        "Algorithm 5");
    say((q^3 - T) % C.N == 0 && (q^3 + T + 2) % C.N != 0 && T^2 + 1 == 2 * (q + 1 - 2*a) * C.N, "signs of T and L");
    for (gam = 0, 1,
      say((finalPower(C, bgosOctuplings(C, P, Q, gam)) == f) == (C.m % 8 == 7 - 4 * gam), "Algorithm 4's loop"));
    if (C.m % 24 == 7 && C.b == 0, say(bgosGenusTwo(C, P, Q) == 1 / t, "Algorithm 4 as printed"));
    say(abde(C, D, Q) == pairing(C, "opt-eta", D, Q)^if (C.m % 6 == 1, 1, 2), "ABDE Algorithms 1 and 2");
    say(w^3 + i * (w^2 + w + 1) == 0 || w^3 + (i + 1) * (w^2 + w + 1) == 0, "ABDE's cubic"));
}

\\ BGOS Table 4 and ABDE section 4.3: m, d, cofactor.
checkPublishedOrders() =
{
  foreach([[79, 1, 151681], [103, 0, 13 * 1237], [127, 1, 198168459411337], [199, 1, 2389 * 121789],
           [239, 1, 1], [367, 0, 13 * 7170258097]], c,
    my(r = groupOrder(2, c[1], x^5 + x^3 + c[2], 1) / c[3]);
    check(type(r) == "t_INT" && ispseudoprime(r), Str("published order, m = ", c[1])));
  for (d = 0, 1, check(!ispseudoprime(groupOrder(2, 313, x^5 + x^3 + d, 1)), "m = 313 has composite order"));
}

fastMain() =
{
  my(id = getenv("CURVE"), C);
  setrand(1);
  if (id === 0,
    checkPublishedOrders();
    foreach(residueCurves(), C, checkToyCurve(C); checkErrata(C));
    foreach([["e2", 7, 0], ["e2", 9, 1], ["e3", 5, 1], ["e3", 5, -1], ["h2", 5, 0]], c,
      checkWholeGroup(call(smallCurve, c)));
    print("fast_loops: checks passed"),
    C = curve(id);
    print(id, ": ", checkFile(C, Str("../../vectors/", id, ".jsonl")), " records match");
    printCosts(C));
}

if (!(fl_library === 1), runAndQuit(fastMain));
