\\ Checks the constants of Cesena's ordinary trace-zero groups, and prints the generator and the known
\\ multiple that vectors/ has for each:
\\
\\   gp -q -s 500M < ordinary_groups.gp

\\ y^2 + xy = x^3 + ax^2 + b over GF(2)[x]/(f), in degree n. The q-th power map is [s] on order r.
ordinary(f, n, a, b, r, s) =
{
  my(m = poldegree(f), q = 2^m, g = ffgen(Mod(1, 2) * ffinit(2, m * n, 'w), 'w));
  my(X = polrootsmod(f * g^0)[1], T = polrootsmod(('x^n + 'x^(n \ 2) + 1) * g^0)[1]);
  my(over = (z -> ellinit([1, a, 0, 0, subst(Pol(binary(b)), 'x, z)] * z^0)));
  my(E = over(X), conjugate = (P -> [P[1]^q, P[2]^q]));
  my(below = ellcard(over(ffgen(Mod(1, 2) * f, 'v))), t = q + 1 - below);

  setrand(m);
  my(P = random(E), G = ellsub(E, P, conjugate(P)), k = random(r));
  if (!isprime(r) || q^n + 1 - polsym('x^2 - t * 'x + q, n)[n + 1] != below * r, error("order"));
  if (ellmul(E, G, r) != [0] || ellmul(E, G, s) != conjugate(G), error("eigenvalue"));

  my(basis = matconcat(vector(m * n, i, Colrev((X^((i - 1) % m) * T^((i - 1) \ m)).pol, m * n))));
  my(to_basis = Mod(basis, 2)^-1);
  my(coefficients = (z -> my(bits = lift(to_basis * Colrev(z.pol, m * n)));
                          vector(n, j, fromdigits(Vecrev(bits[(j - 1) * m + 1..j * m]), 2))));
  my(hex = (P -> [strprintf("%x", c) | c <- concat(coefficients(P[1]), coefficients(P[2]))]));
  print("otz-", m, ": ", hex(G), " times ", strprintf("%x", k), " is ", hex(ellmul(E, G, k)));
}

{
ordinary(x^83 + x^29 + x^25 + x^3 + 1, 3, 0, 0x7e068a86f57e189f1579f,
         93536104789211454038017047439473721230904196835799,
         52717605029603870685346358367337123607533507700722);
ordinary(x^97 + x^33 + 1, 3, 1, 0x661ca973864f807d23c4cc09,
         25108406941546760434751930836434834976964168002830535418893,
         10669767213033396095159100125257086651731213520935893527279);
ordinary(x^41 + x^3 + 1, 5, 0, 0x8200040000,
         23384024072061117236215132194916117478003941329701,
         8596898397316878370683469747519719961741471215582);
ordinary(x^47 + x^5 + 1, 5, 0, 0x20840001,
         392318871423095243169862765890601877920346380738406349101,
         18386722678189359459415722030831321086956583776202353919);
}
