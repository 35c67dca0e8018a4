#version 330

in vec3 vertexPosition;
in vec3 vertexNormal;
uniform mat4 mvp, matModel;
out vec3 position, normal; // in the world

void main() {
  position = (matModel * vec4(vertexPosition, 1)).xyz;
  normal = mat3(matModel) * vertexNormal; // The matrix has no scale.
  gl_Position = mvp * vec4(vertexPosition, 1);
}
