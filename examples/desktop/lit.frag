#version 330

in vec3 position, normal;
uniform vec4 colDiffuse;
uniform vec3 eye;
uniform float visibility; // m; the haze hides the edge of the sea
uniform float gloss;      // 1 for water
out vec4 color;

const vec3 SUN = normalize(vec3(-0.2, 0.7, 0.6)), HAZE = vec3(207, 221, 230) / 255.0, ZENITH = vec3(111, 159, 216) / 255.0;

void main() {
  vec3 n = normalize(gl_FrontFacing ? normal : -normal);
  vec3 toEye = normalize(eye - position);
  vec3 lit = colDiffuse.rgb * (0.5 + 0.1 * n.y + 0.5 * max(dot(n, SUN), 0.0));

  vec3 mirrored = reflect(-toEye, n);
  vec3 sky = mix(HAZE, ZENITH, min(1.0, 2.0 * abs(mirrored.y)));
  float fresnel = 0.03 + 0.9 * pow(1.0 - abs(dot(n, toEye)), 4.0);
  lit = mix(lit, sky, gloss * fresnel) + gloss * pow(max(dot(mirrored, SUN), 0.0), 200.0);

  color = vec4(mix(lit, HAZE, smoothstep(0.4, 1.0, distance(eye, position) / visibility)), colDiffuse.a);
}
